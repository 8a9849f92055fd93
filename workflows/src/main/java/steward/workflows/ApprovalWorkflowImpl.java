package steward.workflows;

import io.temporal.workflow.Workflow;
import java.time.Instant;
import steward.domain.work.Wait;
import steward.domain.work.Work;
import steward.workflows.ApprovalActivities.Standing;

/** Tell the people who may decide; wait; remind; expire as a rejection; act on an approval; show the outcome. */
public final class ApprovalWorkflowImpl extends WakeableWorkflow implements ApprovalWorkflow {
    private final ApprovalActivities approvals = Stubs.heartbeating(ApprovalActivities.class);
    private final DeliveryActivities delivery = Stubs.heartbeating(DeliveryActivities.class);

    @Override
    public void await(Work approval) {
        Cancellation.honour(() -> seeThrough(approval), () -> approvals.withdrawApproval(approval));
    }

    private void seeThrough(Work approval) {
        while (true) {
            lookAgain("checking");
            Standing standing = approvals.settleApproval(approval);
            Instant cardDue = delivery.showCard(approval);
            switch (standing) {
                case Standing.Undecided(var expiresAt) ->
                    sleep("pending", new Wait("a person's decision", Wait.earlier(cardDue, expiresAt)));
                case Standing.Held(var wait) ->
                    sleep("approved", new Wait(wait.on(), Wait.earlier(cardDue, wait.until())));
                case Standing.Settled(var outcome)
                when cardDue != null -> sleep(outcome, new Wait("the card's update", cardDue));
                case Standing.Settled(var outcome) -> {
                    approvals.closeApproval(approval);
                    enter(outcome);
                    return;
                }
            }
            if (Workflow.getInfo().isContinueAsNewSuggested()) {
                Workflow.continueAsNew(approval);
            }
        }
    }
}
