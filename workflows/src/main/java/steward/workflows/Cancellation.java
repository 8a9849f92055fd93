package steward.workflows;

import io.temporal.failure.ActivityFailure;
import io.temporal.failure.CanceledFailure;
import io.temporal.failure.ChildWorkflowFailure;
import io.temporal.workflow.CancellationScope;
import io.temporal.workflow.Workflow;

/** Makes "cancel" in the Temporal UI mean what it means in the API. */
final class Cancellation {
    private Cancellation() {}

    /** Runs the story. If the workflow is cancelled, records that, and runs the story again to reach its proper end. */
    static void honour(Runnable story, Runnable recordCancel) {
        try {
            story.run();
        } catch (CanceledFailure | ActivityFailure | ChildWorkflowFailure failure) {
            if (!CancellationScope.current().isCancelRequested()) {
                throw failure;
            }
            Workflow.newDetachedCancellationScope(() -> {
                        recordCancel.run();
                        story.run();
                    })
                    .run();
            throw new CanceledFailure("Cancelled in Temporal");
        }
    }
}
