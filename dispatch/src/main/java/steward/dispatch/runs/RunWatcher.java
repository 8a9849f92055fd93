package steward.dispatch.runs;

/** A feature that starts runs and needs to know how they end. */
public interface RunWatcher {
    /** The {@link Origin#kind} that it starts them under. */
    String originKind();

    /**
     * Hears once of each such run, children included, in the transaction that ends it. A failure here undoes the
     * ending, so slow or fallible work belongs in a job.
     */
    void ended(Run run);
}
