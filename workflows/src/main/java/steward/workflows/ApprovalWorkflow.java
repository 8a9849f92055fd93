package steward.workflows;

import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import steward.domain.work.Work;

/** One decision put to people: an outside action, whether to send again, or an agent's question. */
@WorkflowInterface
public interface ApprovalWorkflow extends Wakeable {
    @WorkflowMethod(name = "Approval")
    void await(Work approval);
}
