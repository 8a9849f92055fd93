package steward.activities;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;
import steward.dispatch.Audit;
import steward.dispatch.db.Database;
import steward.domain.MissionId;
import steward.domain.Refusal;
import steward.domain.Texts;
import steward.domain.mission.MissionStep;
import steward.domain.work.Work;
import steward.features.missions.Cycles;
import steward.features.missions.Missions;
import steward.workflows.MissionActivities;

@Component
@Profile("worker")
final class MissionSteps implements MissionActivities {
    private static final Logger LOG = LoggerFactory.getLogger(MissionSteps.class);

    private final Cycles cycles;
    private final Missions missions;
    private final Audit audit;
    private final Database db;

    MissionSteps(Cycles cycles, Missions missions, Audit audit, Database db) {
        this.cycles = cycles;
        this.missions = missions;
        this.audit = audit;
        this.db = db;
    }

    @Override
    public MissionStep nextMissionStep(Work mission) {
        return transact(mission, cycles::next);
    }

    @Override
    public List<Work> openCycle(Work mission, int cycle) {
        return transact(mission, id -> cycles.open(id, cycle));
    }

    @Override
    public void reportCycle(Work mission, int cycle) {
        change(mission, id -> cycles.report(id, cycle));
    }

    @Override
    public boolean endMission(Work mission) {
        return transact(mission, cycles::end);
    }

    @Override
    public void orderMission(Work mission, Order order) {
        try {
            change(mission, id -> {
                switch (order.verb()) {
                    case PAUSE -> missions.pause(id);
                    case RESUME -> missions.resume(id);
                    case STEER -> missions.steer(id, order.id(), requireNonNullElse(order.text(), ""));
                    case CANCEL -> missions.cancel(id);
                }
                audit.recordOwn(Texts.word(order.verb()) + "_mission", id, null);
            });
        } catch (Refusal refusal) {
            LOG.warn(
                    "Mission {} ignored the signal {}: {}",
                    mission.id(),
                    Texts.word(order.verb()),
                    refusal.getMessage());
        }
    }

    private <T> T transact(Work mission, Function<MissionId, T> step) {
        return db.in(mission.workspaceId(), () -> db.transaction(() -> step.apply(new MissionId(mission.id()))));
    }

    private void change(Work mission, Consumer<MissionId> step) {
        db.runIn(mission.workspaceId(), () -> db.atomically(() -> step.accept(new MissionId(mission.id()))));
    }
}
