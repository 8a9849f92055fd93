package steward.dispatch.jobs;

import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;
import steward.dispatch.Json;
import steward.dispatch.db.Database;
import steward.domain.Refusal;

/** Hands a claimed job to its handler, and records how the try ended. */
@Component
@Profile("worker")
final class Handlers {
    private static final Logger LOG = LoggerFactory.getLogger(Handlers.class);

    private final Map<String, JobHandler<?>> byKind;
    private final Database db;
    private final Clock clock;

    Handlers(List<JobHandler<?>> handlers, Database db, Clock clock) {
        byKind = handlers.stream()
                .collect(Collectors.toUnmodifiableMap(handler -> handler.kind().name(), handler -> handler));
        this.db = db;
        this.clock = clock;
    }

    void run(JobTry.Claim claim) {
        var job = new JobTry(claim, db, clock);
        JobHandler<?> handler = byKind.get(claim.kind());
        if (claim.tries() > JobTry.MOST_TRIES) {
            job.giveUp("The worker stopped during its last try.");
        } else if (handler == null) {
            job.retryLater("The worker does not know this kind of job. Upgrade it.");
        } else {
            attempt(handler, claim, job);
        }
    }

    private static <P extends Record> void attempt(JobHandler<P> handler, JobTry.Claim claim, JobTry job) {
        try {
            handler.run(Json.convert(claim.payload(), handler.kind().payload()), job);
            job.complete();
        } catch (JobFailed failed) {
            job.giveUp(String.valueOf(failed.getMessage()));
        } catch (Refusal refusal) {
            if (refusal.kind() == Refusal.Kind.UNAVAILABLE || refusal.kind() == Refusal.Kind.TOO_MANY) {
                job.retryLater(refusal.getMessage());
            } else {
                job.giveUp(refusal.getMessage());
            }
        } catch (InterruptedException _) {
            // The worker is stopping. The next one finds the job still marked as running, and takes it over.
            Thread.currentThread().interrupt();
        } catch (Exception | LinkageError | StackOverflowError fault) {
            if (!Database.isOutage(fault) && (claim.tries() == 1 || job.isLast())) {
                LOG.warn("The job {} ({}) failed on try {}", claim.id(), claim.kind(), claim.tries(), fault);
            }
            job.retryLater("An unexpected " + fault.getClass().getSimpleName() + ". The server's log has the details.");
        }
    }
}
