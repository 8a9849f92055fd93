package steward.workflows;

import io.temporal.workflow.SignalMethod;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import steward.domain.work.Work;

/** The signals are for an operator in the Temporal UI. The API changes the rows itself and only wakes the workflow. */
@WorkflowInterface
public interface MissionWorkflow extends Wakeable {
    @WorkflowMethod(name = "Mission")
    void pursue(Work mission);

    @SignalMethod
    void pause();

    @SignalMethod
    void resume();

    @SignalMethod
    void steer(String text);

    @SignalMethod
    void cancel();
}
