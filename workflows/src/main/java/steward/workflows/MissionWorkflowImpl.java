package steward.workflows;

import io.temporal.workflow.Workflow;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import steward.domain.Texts;
import steward.domain.mission.MissionStep;
import steward.domain.work.Work;
import steward.workflows.MissionActivities.Order;
import steward.workflows.MissionActivities.Order.Verb;

/** Each cycle: run the lead, report, sleep, and continue as new. */
public final class MissionWorkflowImpl extends WakeableWorkflow implements MissionWorkflow {
    private final MissionActivities missions = Stubs.brief(MissionActivities.class);
    private final Children children = new Children();
    private final Queue<Order> orders = new ArrayDeque<>();
    private boolean cycleOpened;

    @Override
    public void pursue(Work mission) {
        Cancellation.honour(() -> workToTheEnd(mission), this::cancel);
    }

    private void workToTheEnd(Work mission) {
        while (true) {
            lookAgain("checking");
            while (!orders.isEmpty()) {
                missions.orderMission(mission, orders.remove());
            }
            switch (missions.nextMissionStep(mission)) {
                case MissionStep.OpenCycle(int cycle) -> openCycle(mission, cycle);
                case MissionStep.ReportCycle(int cycle) -> missions.reportCycle(mission, cycle);
                case MissionStep.Rest(var phase, var wait) -> sleep(phase, wait);
                case MissionStep.End(var ending) -> {
                    if (orders.isEmpty() && missions.endMission(mission)) {
                        enter(Texts.word(ending));
                        return;
                    }
                }
            }
        }
    }

    private void openCycle(Work mission, int cycle) {
        if (!orders.isEmpty()) {
            return;
        }
        if (cycleOpened) {
            Workflow.continueAsNew(mission);
        }
        cycleOpened = true;
        children.start(missions.openCycle(mission, cycle));
    }

    @Override
    public void pause() {
        note(Verb.PAUSE, null);
    }

    @Override
    public void resume() {
        note(Verb.RESUME, null);
    }

    @Override
    public void steer(String text) {
        note(Verb.STEER, text);
    }

    @Override
    public void cancel() {
        note(Verb.CANCEL, null);
    }

    private void note(Verb verb, @Nullable String text) {
        orders.add(new Order(Workflow.randomUUID(), verb, text));
        wake();
    }
}
