package steward.dispatch.jobs;

import java.time.Clock;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.Ids;
import steward.dispatch.db.Database;
import steward.domain.Refusal;
import steward.domain.Texts;

/** Durable background jobs. Each is done at least once, by the {@link JobHandler} of its kind. */
@Component
public final class Jobs {
    private final Database db;
    private final Lanes lanes;
    private final Clock clock;

    Jobs(Database db, Lanes lanes, Clock clock) {
        this.db = db;
        this.lanes = lanes;
        this.clock = clock;
    }

    /** Joins the caller's transaction: the job exists only if that commits. Returns the job's id. */
    public <P extends Record> UUID enqueue(JobKind<P> kind, P payload) {
        return enqueue(kind, payload, null);
    }

    /**
     * @param key joins a job of this kind, priority and key that has yet to start, which takes the newer payload. Jobs
     *     of one kind and key never run at the same time.
     */
    public <P extends Record> UUID enqueue(JobKind<P> kind, P payload, @Nullable String key) {
        return enqueue(kind, payload, key, clock.instant());
    }

    /** @param due the earliest start. Of two jobs that join, the earlier time holds. */
    public <P extends Record> UUID enqueue(JobKind<P> kind, P payload, @Nullable String key, Instant due) {
        // The update locks a joined job, so it cannot start before the caller's changes are visible.
        UUID id = db.one(UUID.class, """
                insert into jobs (id, kind, priority, key, payload, due_at, created_at) values (?, ?, ?, ?, ?, ?, ?)
                on conflict (workspace_id, kind, priority, key) where epoch = 0 and key is not null
                do update set payload = excluded.payload, due_at = least(jobs.due_at, excluded.due_at) returning id""", Ids.next(), kind.name(), kind.priority(), key, payload, due, clock.instant());
        wakeAfterCommit(kind.priority());
        return id;
    }

    public Job get(UUID id) {
        return db.find(Job.class, "select * from jobs where id = ?", id).orElseThrow(() -> Refusal.notFound("job", id));
    }

    /** Gives a job that gave up a fresh set of tries. */
    public Job retry(UUID id) {
        Job job = db.find(Job.class, """
                update jobs set status = 'waiting', tries = 0, progress = null, error = null, ended_at = null, due_at = ?
                where id = ? and status = 'failed' returning *""", clock.instant(), id)
                .orElseThrow(() -> Refusal.conflict(
                        "Only a failed job can be retried, and this one is " + Texts.word(get(id).status()) + "."));
        wakeAfterCommit(job.priority());
        return job;
    }

    private void wakeAfterCommit(Priority priority) {
        var lane = new Lane(db.workspace(), priority);
        db.afterCommit(() -> lanes.wake(lane));
    }
}
