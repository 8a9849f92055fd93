package steward.dispatch.work;

import static java.util.stream.Collectors.joining;

import io.grpc.Context;
import io.temporal.api.enums.v1.WorkflowIdConflictPolicy;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowException;
import io.temporal.client.WorkflowNotFoundException;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;
import steward.domain.Id;
import steward.domain.Refusal;
import steward.domain.work.Work;
import steward.domain.work.WorkStatus;
import steward.workflows.Naming;
import steward.workflows.Wakeable;

/** The calls that Steward makes to Temporal. All may be repeated. */
@Component
public final class Workflows {
    private static final int QUERY_SECONDS = 8;

    private final WorkflowClient temporal;

    Workflows(WorkflowClient temporal) {
        this.temporal = temporal;
    }

    /** Asks the workflow itself. The caller must have found the row in its own workspace first. */
    public WorkStatus status(Work.Kind kind, Id id) {
        // Someone is waiting, and the SDK would retry for a minute.
        var patience = Context.current().withDeadlineAfter(QUERY_SECONDS, TimeUnit.SECONDS, ForkJoinPool.commonPool());
        Context outer = patience.attach();
        try {
            return temporal.newUntypedWorkflowStub(kind.workflowId(id.value()))
                    .query(Wakeable.STATUS, WorkStatus.class);
        } catch (WorkflowNotFoundException _) {
            return new WorkStatus("no_workflow", null, null);
        } catch (WorkflowException _) {
            throw Refusal.unavailable("The workflow did not answer. Check that Temporal and a worker are running.");
        } finally {
            patience.detachAndCancel(outer, null);
        }
    }

    /** For work that has no row in {@code open_work}, whose owner makes up for a call that is lost. */
    public void startOrWake(Work work) {
        starter(work).signalWithStart(Wakeable.WAKE, new Object[0], new Object[] {work});
    }

    void start(Work work) {
        starter(work).start(work);
    }

    private WorkflowStub starter(Work work) {
        return temporal.newUntypedWorkflowStub(
                work.kind().workflowType(),
                WorkflowOptions.newBuilder()
                        .setTaskQueue(Naming.TASK_QUEUE)
                        .setWorkflowId(work.workflowId())
                        .setWorkflowIdConflictPolicy(WorkflowIdConflictPolicy.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING)
                        .setStaticSummary(work.label())
                        .setTypedSearchAttributes(Naming.searchAttributes(work))
                        .setDisableEagerExecution(false)
                        .build());
    }

    void wake(Work.Kind kind, UUID id) {
        try {
            temporal.newUntypedWorkflowStub(kind.workflowId(id)).signal(Wakeable.WAKE);
        } catch (WorkflowNotFoundException _) {
            // It has ended, or has yet to start and will read the rows when it does.
        }
    }

    /** The ids among these that Temporal lists as running. The list lags, which costs only a needless start. */
    Set<String> running(List<Work> work) {
        String ids = work.stream().map(each -> "'" + each.workflowId() + "'").collect(joining(","));
        return temporal.listExecutions("ExecutionStatus = 'Running' AND WorkflowId IN (" + ids + ")")
                .map(execution -> execution.getExecution().getWorkflowId())
                .collect(Collectors.toSet());
    }
}
