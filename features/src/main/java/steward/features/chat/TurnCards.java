package steward.features.chat;

import java.util.List;
import org.springframework.stereotype.Component;
import steward.dispatch.approvals.Approval;
import steward.dispatch.approvals.Approvals;
import steward.dispatch.db.Database;
import steward.domain.ApprovalId;
import steward.domain.RunId;
import steward.domain.approval.ApprovalStatus;
import steward.domain.run.StepKey;

/** The cards that a turn's runs have waited on. */
@Component
final class TurnCards {
    /** A card, with the call that waits on it. */
    record Awaited(RunId runId, StepKey call, Approval card) {}

    private record Row(RunId runId, int turn, int slot, ApprovalId approvalId) {}

    private final Database db;
    private final Approvals approvals;

    TurnCards(Database db, Approvals approvals) {
        this.db = db;
        this.approvals = approvals;
    }

    List<TurnEvent.Asked> pending(RunId root) {
        return of(root).stream()
                .filter(awaited -> awaited.card().status() == ApprovalStatus.PENDING)
                .map(awaited -> new TurnEvent.Asked(Retelling.callId(awaited.runId(), awaited.call()), awaited.card()))
                .toList();
    }

    /** Those of the whole tree, oldest first. */
    List<Awaited> of(RunId root) {
        return db.list(Row.class, """
                select * from approval_waits
                where run_id in (select ?::uuid union all select id from runs where root_id = ? and parent_id is not null) order by approval_id""", root, root).stream()
                .map(row ->
                        new Awaited(row.runId(), new StepKey(row.turn(), row.slot()), approvals.get(row.approvalId())))
                .toList();
    }
}
