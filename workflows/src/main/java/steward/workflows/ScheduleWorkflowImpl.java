package steward.workflows;

import io.temporal.workflow.Workflow;
import steward.domain.work.Wait;
import steward.domain.work.Work;

/** Fire if a slot is due, and sleep until the next. It never waits for what it started. */
public final class ScheduleWorkflowImpl extends WakeableWorkflow implements ScheduleWorkflow {
    private static final int LOOKS_PER_HISTORY = 24;

    private final ScheduleActivities schedules = Stubs.brief(ScheduleActivities.class);

    @Override
    public void keepTime(Work schedule) {
        Cancellation.honour(() -> fireEachSlot(schedule), () -> schedules.pauseSchedule(schedule));
    }

    private void fireEachSlot(Work schedule) {
        for (int look = 0; look < LOOKS_PER_HISTORY; look++) {
            lookAgain("checking");
            Wait wait = schedules.fireIfDue(schedule);
            if (wait == null) {
                enter("stopped");
                return;
            }
            sleep("sleeping", wait);
        }
        Workflow.continueAsNew(schedule);
    }
}
