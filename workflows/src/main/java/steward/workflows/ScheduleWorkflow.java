package steward.workflows;

import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import steward.domain.work.Work;

@WorkflowInterface
public interface ScheduleWorkflow extends Wakeable {
    @WorkflowMethod(name = "Schedule")
    void keepTime(Work schedule);
}
