package steward.dispatch.jobs;

/** The bean that does one kind of job. */
public interface JobHandler<P extends Record> {
    JobKind<P> kind();

    /**
     * Runs on a worker's platform thread, in the job's workspace and outside any transaction. It may run again after a
     * crash, so it must be safe to repeat, or make its writes in {@link JobTry#completeWith}.
     *
     * <p>{@link JobFailed}, and a {@link Refusal} other than unavailable or too many, end the job for good. Anything
     * else is retried. Only the messages of those two are shown to people.
     */
    void run(P payload, JobTry job) throws Exception;
}
