package steward.domain.approval;

/** Where an approved action stands in the ledger. */
public enum Outcome {
    SENDING,
    RETRYING,
    DONE,
    FAILED,
    UNKNOWN;

    public boolean settled() {
        return this != SENDING && this != RETRYING;
    }
}
