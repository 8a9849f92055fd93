package steward.workflows;

import io.temporal.api.enums.v1.ParentClosePolicy;
import io.temporal.failure.ChildWorkflowFailure;
import io.temporal.workflow.ChildWorkflowCancellationType;
import io.temporal.workflow.ChildWorkflowOptions;
import io.temporal.workflow.ChildWorkflowStub;
import io.temporal.workflow.Workflow;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import steward.domain.work.Work;

/** Starts child workflows. They outlive their parent: results and cancellation follow the tree in PostgreSQL. */
final class Children {
    private final Set<UUID> started = new HashSet<>();

    void start(List<Work> children) {
        List<ChildWorkflowStub> starting = children.stream()
                .filter(child -> started.add(child.id()))
                .map(Children::begin)
                .toList();
        for (ChildWorkflowStub child : starting) {
            try {
                child.getExecution().get();
            } catch (ChildWorkflowFailure _) {
                // The reconciler, or an earlier run of this workflow, got there first.
            }
        }
    }

    private static ChildWorkflowStub begin(Work child) {
        var stub = Workflow.newUntypedChildWorkflowStub(
                child.kind().workflowType(),
                ChildWorkflowOptions.newBuilder()
                        .setWorkflowId(child.workflowId())
                        .setStaticSummary(child.label())
                        .setTypedSearchAttributes(Naming.searchAttributes(child))
                        .setParentClosePolicy(ParentClosePolicy.PARENT_CLOSE_POLICY_ABANDON)
                        .setCancellationType(ChildWorkflowCancellationType.ABANDON)
                        .build());
        // The result is read from PostgreSQL. An outcome that nobody handles would be logged as a fault.
        var _ = stub.executeAsync(Void.class, child).handle((_, _) -> true);
        return stub;
    }
}
