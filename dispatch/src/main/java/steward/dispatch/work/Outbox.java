package steward.dispatch.work;

import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.Outage;
import steward.dispatch.db.Database;
import steward.domain.Id;
import steward.domain.WorkspaceId;
import steward.domain.work.Work;

/**
 * Starts and wakes workflows from inside a transaction. A commit and a Temporal call are not atomic, so the wish is
 * stored with the change and tried at once after the commit. {@link Reconciler} makes up for the tries that fail.
 */
@Component
public final class Outbox {
    private static final Duration FIRST_TRY = Duration.ofSeconds(5);
    private static final Duration PARENT_HEAD_START = Duration.ofSeconds(30);

    record Signal(WorkspaceId workspaceId, long id, Work.Kind kind, UUID workId) {}

    private final Database db;
    private final Workflows workflows;
    private final Clock clock;
    private final Semaphore signalling = new Semaphore(8);
    private final Outage starts = new Outage("Starting workflows");
    private final Outage signals = new Outage("Waking workflows");

    Outbox(Database db, Workflows workflows, Clock clock) {
        this.db = db;
        this.workflows = workflows;
        this.clock = clock;
    }

    public void start(Work work) {
        open(work, null, FIRST_TRY);
        db.afterCommit(() -> Thread.startVirtualThread(() -> starts.tolerate(() -> workflows.start(work))));
    }

    /** Leaves the start to the parent's workflow, which finds it with {@link #childrenOf}. */
    public void startAsChild(Work work, Id parent) {
        open(work, parent, PARENT_HEAD_START);
    }

    public List<Work> childrenOf(Id parent) {
        return db.list(Work.class, "select * from open_work where parent_id = ? order by id", parent);
    }

    /** The work needs no workflow any more. */
    public void close(UUID id) {
        db.update("delete from open_work where id = ?", id);
    }

    public void wake(Id id) {
        wakeAll("select ?::uuid", id);
    }

    /** Wakes the open work among the ids that a query selects. */
    public void wakeAll(String idQuery, @Nullable Object... values) {
        var all = new ArrayList<@Nullable Object>(List.of(clock.instant().plus(FIRST_TRY)));
        all.addAll(Arrays.asList(values));
        List<Signal> stored = db.list(
                Signal.class,
                "insert into outbox (kind, work_id, due_at) select kind, id, ? from open_work where id in (" + idQuery
                        + ") returning *",
                all.toArray());
        db.afterCommit(() -> stored.forEach(signal -> Thread.startVirtualThread(() -> deliver(signal))));
    }

    boolean deliver(Signal signal) {
        signalling.acquireUninterruptibly();
        try {
            return signals.tolerate(() -> {
                workflows.wake(signal.kind(), signal.workId());
                db.runIn(signal.workspaceId(), () -> db.update("delete from outbox where id = ?", signal.id()));
            });
        } finally {
            signalling.release();
        }
    }

    private void open(Work work, @Nullable Id parent, Duration checkAfter) {
        db.update(
                "insert into open_work (id, kind, label, agent, mission_id, parent_id, check_at) values (?, ?, ?, ?, ?, ?, ?)",
                work.id(),
                work.kind(),
                work.label(),
                work.agent(),
                work.missionId(),
                parent,
                clock.instant().plus(checkAfter));
    }
}
