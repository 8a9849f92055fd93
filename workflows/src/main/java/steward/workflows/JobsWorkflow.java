package steward.workflows;

import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import steward.domain.work.Work;

/** One lane of background jobs: a workspace's jobs of one priority. */
@WorkflowInterface
public interface JobsWorkflow extends Wakeable {
    @WorkflowMethod(name = "Jobs")
    void workOff(Work lane);
}
