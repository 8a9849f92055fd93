package steward.dispatch.runs;

/** The run's epoch has moved on: it was cancelled, paused or taken over, and this attempt may do nothing more. */
public final class Fenced extends RuntimeException {
    Fenced() {
        super("The attempt is stale", null, false, false);
    }
}
