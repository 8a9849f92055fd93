package steward.workflows;

import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;

/** One tick of the heartbeat. A Temporal Schedule starts it. */
@WorkflowInterface
public interface HeartbeatWorkflow extends Wakeable {
    @WorkflowMethod(name = "Heartbeat")
    void beat();
}
