package steward.workflows;

import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;

/** One sweep of old records. A Temporal Schedule starts it. */
@WorkflowInterface
public interface RetentionWorkflow extends Wakeable {
    @WorkflowMethod(name = "Retention")
    void sweep();
}
