package steward.activities;

import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;
import steward.dispatch.db.Database;
import steward.domain.ScheduleId;
import steward.domain.work.Wait;
import steward.domain.work.Work;
import steward.features.schedules.Timekeeper;
import steward.workflows.ScheduleActivities;

@Component
@Profile("worker")
final class ScheduleSteps implements ScheduleActivities {
    private final Timekeeper timekeeper;
    private final Database db;

    ScheduleSteps(Timekeeper timekeeper, Database db) {
        this.timekeeper = timekeeper;
        this.db = db;
    }

    @Override
    public @Nullable Wait fireIfDue(Work schedule) {
        return db.in(
                        schedule.workspaceId(),
                        () -> db.transaction(() -> timekeeper.fireIfDue(new ScheduleId(schedule.id()))))
                .orElse(null);
    }

    @Override
    public void pauseSchedule(Work schedule) {
        db.runIn(schedule.workspaceId(), () -> db.atomically(() -> timekeeper.pause(new ScheduleId(schedule.id()))));
    }
}
