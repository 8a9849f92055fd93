package steward.activities;

import io.temporal.activity.Activity;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;
import steward.dispatch.approvals.Approvals;
import steward.dispatch.approvals.Settlement;
import steward.dispatch.db.Database;
import steward.dispatch.work.Outbox;
import steward.domain.ApprovalId;
import steward.domain.work.Work;
import steward.workflows.ApprovalActivities;

@Component
@Profile("worker")
final class ApprovalSteps implements ApprovalActivities {
    private final Heartbeats heartbeats;
    private final Settlement settlement;
    private final Approvals approvals;
    private final Outbox outbox;
    private final Database db;

    ApprovalSteps(Heartbeats heartbeats, Settlement settlement, Approvals approvals, Outbox outbox, Database db) {
        this.heartbeats = heartbeats;
        this.settlement = settlement;
        this.approvals = approvals;
        this.outbox = outbox;
        this.db = db;
    }

    @Override
    public Standing settleApproval(Work approval) {
        return heartbeats.during(approval, () -> {
            try {
                return settlement.settle(new ApprovalId(approval.id()));
            } catch (InterruptedException shutdown) {
                throw Activity.wrap(shutdown);
            }
        });
    }

    @Override
    public void withdrawApproval(Work approval) {
        heartbeats.during(
                approval,
                () -> db.transaction(
                        () -> approvals.withdraw(new ApprovalId(approval.id()), "An operator cancelled it.")));
    }

    @Override
    public void closeApproval(Work approval) {
        db.runIn(approval.workspaceId(), () -> outbox.close(approval.id()));
    }
}
