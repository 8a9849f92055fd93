package steward.dispatch.jobs;

/** Trying again would not help. The message is shown to people, so it names the cause and the mend. */
public final class JobFailed extends RuntimeException {
    public JobFailed(String reason) {
        super(reason, null, false, false);
    }
}
