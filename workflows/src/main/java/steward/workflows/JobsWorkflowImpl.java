package steward.workflows;

import io.temporal.workflow.Workflow;
import java.time.Duration;
import java.time.Instant;
import steward.domain.work.Wait;
import steward.domain.work.Work;

public final class JobsWorkflowImpl extends WakeableWorkflow implements JobsWorkflow {
    /** Temporal is slow to reuse the id of a workflow that has only just started. */
    private static final Duration LINGER = Duration.ofSeconds(2);

    private final JobActivities jobs = Stubs.heartbeating(JobActivities.class);

    @Override
    public void workOff(Work lane) {
        while (!Workflow.getInfo().isContinueAsNewSuggested()) {
            lookAgain("working");
            Instant next = jobs.workOffJobs(lane);
            if (next != null) {
                sleep("sleeping", new Wait("the next job", next));
            } else if (!wokenWithin(LINGER)) {
                enter("ended");
                return;
            }
        }
        Workflow.continueAsNew(lane);
    }
}
