package steward.workflows;

import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import steward.domain.work.Work;

/** A report or an alert on its way to people. */
@WorkflowInterface
public interface NoticeWorkflow extends Wakeable {
    @WorkflowMethod(name = "Notice")
    void deliver(Work notice);
}
