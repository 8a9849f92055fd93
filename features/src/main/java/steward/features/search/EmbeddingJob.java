package steward.features.search;

import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.springframework.context.annotation.Profile;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import steward.dispatch.Outage;
import steward.dispatch.db.Database;
import steward.dispatch.jobs.JobHandler;
import steward.dispatch.jobs.JobKind;
import steward.dispatch.jobs.JobTry;
import steward.dispatch.jobs.Jobs;
import steward.dispatch.jobs.Priority;
import steward.dispatch.notices.Notices;
import steward.domain.WorkspaceId;

/** Embeds a workspace's new passages, and carries out a change of model. */
@Component
final class EmbeddingJob implements JobHandler<EmbeddingJob.Due> {
    private static final JobKind<Due> KIND = new JobKind<>("embed_passages", Due.class, Priority.LOW);

    /** It then queues up again, so that one large import does not keep a slot from other workspaces. */
    private static final Duration STRETCH = Duration.ofSeconds(30);

    private static final Duration AFTER_A_SETBACK = Duration.ofMinutes(2);

    /** The rows say what is to be done. */
    record Due() {}

    private final Database db;
    private final Jobs jobs;
    private final ModelChoice choice;
    private final Embedders embedders;
    private final Backlog backlog;
    private final Notices notices;
    private final Clock clock;

    EmbeddingJob(
            Database db,
            Jobs jobs,
            ModelChoice choice,
            Embedders embedders,
            Backlog backlog,
            Notices notices,
            Clock clock) {
        this.db = db;
        this.jobs = jobs;
        this.choice = choice;
        this.embedders = embedders;
        this.backlog = backlog;
        this.notices = notices;
        this.clock = clock;
    }

    @Override
    public JobKind<Due> kind() {
        return KIND;
    }

    void schedule() {
        scheduleIn(Duration.ZERO);
    }

    @Override
    public void run(Due due, JobTry job) throws InterruptedException {
        ModelChoice.Choice models = choice.followSetting();
        long stop = System.nanoTime() + STRETCH.toNanos();
        for (String model : models.all()) {
            try {
                if (!workOff(embedders.named(model), stop, job)) {
                    schedule();
                    return;
                }
                if (model.equals(models.building())) {
                    choice.switchOver(models);
                }
            } catch (Embedder.Unavailable setback) {
                // A model on its way out may have lost its key already, and must not hold up its successor.
                if (model.equals(embedders.wanted())) {
                    report(model, setback);
                    scheduleIn(AFTER_A_SETBACK);
                }
            }
        }
    }

    /** Returns whether nothing is left. */
    private boolean workOff(Embedder model, long stop, JobTry job) throws InterruptedException {
        var kinds = new HashSet<String>();
        Set<String> batch;
        do {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            batch = backlog.advance(model);
            kinds.addAll(batch);
        } while (!batch.isEmpty() && System.nanoTime() - stop < 0);
        kinds.forEach(kind -> db.one(Boolean.class, "select grow_graph(?, ?)", model.name(), kind));
        job.progress(
                db.one(Long.class, "select count(*) from embeddings where vector is null and model = ?", model.name())
                        + " passages left for " + model.name());
        return batch.isEmpty();
    }

    private void report(String model, Embedder.Unavailable setback) {
        notices.post(
                "embedding:" + model + ":" + LocalDate.now(clock),
                "Search by meaning is behind",
                setback.getMessage() + " What is new is found by its words until then. Steward keeps trying.",
                null,
                null);
    }

    private void scheduleIn(Duration delay) {
        jobs.enqueue(KIND, new Due(), "all", clock.instant().plus(delay));
    }

    /** Notices a changed setting at start-up, and vectors that are still owed after their job gave up. */
    @Component
    @Profile("worker")
    static final class Watch {
        private final Outage outage = new Outage("Looking for passages to embed");
        private final EmbeddingJob job;

        Watch(EmbeddingJob job) {
            this.job = job;
        }

        @Scheduled(fixedDelay = 15, timeUnit = TimeUnit.MINUTES)
        void look() {
            outage.tolerate(() -> job.db
                    .list(WorkspaceId.class, "select workspaces_to_embed(?)", job.embedders.wanted())
                    .forEach(workspace -> job.db.runIn(workspace, job::schedule)));
        }
    }
}
