package steward.domain.approval;

public enum ApprovalStatus {
    PENDING,
    APPROVED,
    REJECTED,
    /** The person asked for changes. The agent's next version gets a card of its own. */
    REVISED,
    /** A question has its answer in the note. */
    ANSWERED,
    EXPIRED,
    /** Withdrawn: its run was stopped, the action changed, or a late receipt settled it. */
    VOID,
    /** Listed by a rehearsal, and never carried out. */
    REHEARSED
}
