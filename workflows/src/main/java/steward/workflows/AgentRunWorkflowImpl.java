package steward.workflows;

import io.temporal.workflow.Workflow;
import steward.domain.work.Work;

/** Advance; then finish, or wait for approvals, answers and children; advance again. */
public final class AgentRunWorkflowImpl extends WakeableWorkflow implements AgentRunWorkflow {
    private final RunActivities loop = Stubs.heartbeating(RunActivities.class);
    private final Children children = new Children();

    @Override
    public void run(Work run) {
        Cancellation.honour(() -> advanceToTheEnd(run), () -> loop.cancelRun(run));
    }

    private void advanceToTheEnd(Work run) {
        while (true) {
            lookAgain("working");
            RunActivities.Progress progress = loop.advanceRun(run);
            if (progress.ended()) {
                enter("ended");
                return;
            }
            children.start(progress.children());
            if (progress.waiting() != null) {
                sleep("waiting", progress.waiting());
            }
            if (Workflow.getInfo().isContinueAsNewSuggested()) {
                Workflow.continueAsNew(run);
            }
        }
    }
}
