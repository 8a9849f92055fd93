package steward.workflows;

import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import steward.domain.work.Work;

@WorkflowInterface
public interface AgentRunWorkflow extends Wakeable {
    @WorkflowMethod(name = "AgentRun")
    void run(Work run);
}
