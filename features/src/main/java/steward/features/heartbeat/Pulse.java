package steward.features.heartbeat;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.Ids;
import steward.dispatch.Json;
import steward.dispatch.db.Database;
import steward.dispatch.jobs.JobKind;
import steward.dispatch.jobs.Jobs;
import steward.dispatch.jobs.Priority;
import steward.dispatch.people.Directory;
import steward.dispatch.work.Nudges;
import steward.domain.Refusal;
import steward.domain.WorkspaceId;

/** Begins and ends heartbeats. A workspace has one open at a time, so ticks that find it waiting for a model add nothing. */
@Component
public final class Pulse {
    public static final Duration INTERVAL = Duration.ofHours(4);

    record Gather(UUID heartbeatId) {}

    static final JobKind<Gather> GATHER = new JobKind<>("heartbeat", Gather.class, Priority.NORMAL);

    private final Database db;
    private final Directory directory;
    private final Jobs jobs;
    private final Nudges nudges;
    private final Clock clock;

    Pulse(Database db, Directory directory, Jobs jobs, Nudges nudges, Clock clock) {
        this.db = db;
        this.directory = directory;
        this.jobs = jobs;
        this.nudges = nudges;
        this.clock = clock;
    }

    /** What the Schedule does. */
    public void beatEverywhere(Consumer<WorkspaceId> before) {
        for (WorkspaceId workspace : db.list(WorkspaceId.class, "select id from all_workspaces()")) {
            before.accept(workspace);
            db.runIn(workspace, () -> {
                if (enabled()) {
                    db.atomically(this::begin);
                }
            });
        }
    }

    boolean enabled() {
        return db.exists("select from workspaces where heartbeat_enabled");
    }

    /** Returns the open heartbeat, which is new unless one was open already. */
    Heartbeat begin() {
        Instant now = clock.instant();
        Heartbeat open =
                db.one(Heartbeat.class, """
                insert into heartbeats (id, day, created_at) values (?, ?, ?)
                on conflict (workspace_id) where ended_at is null do update set day = heartbeats.day
                returning *, false as ended""", Ids.next(), directory.workspace().today(now), now);
        if (open.status() == Heartbeat.Status.GATHERING) {
            jobs.enqueue(GATHER, new Gather(open.id()), open.id().toString());
        }
        return open;
    }

    Heartbeat get(UUID id) {
        return db.find(Heartbeat.class, Heartbeat.SELECT + " where id = ?", id)
                .orElseThrow(() -> Refusal.notFound("heartbeat", id));
    }

    void end(UUID id, Heartbeat.Status status, List<Heartbeat.Item> items, @Nullable String error) {
        db.update(
                "update heartbeats set status = ?, items = ?, changes = '[]', error = ?, ended_at = ? where id = ?",
                status,
                Json.tree(items),
                error,
                clock.instant(),
                id);
        nudges.send(id);
    }
}
