package steward.features.heartbeat;

import java.time.Clock;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Caller;
import steward.dispatch.catalog.NoInput;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.dispatch.db.Database;
import steward.dispatch.db.Listing;
import steward.dispatch.db.Page;
import steward.dispatch.work.Outbox;
import steward.domain.Describe;
import steward.domain.Effect;
import steward.domain.Role;

/** Reports may quote mail and private memories, so only owners read them. */
@Operations
final class HeartbeatOperations {
    record One(UUID id) {}

    record Filter(
            Heartbeat.@Nullable Status status,
            @Nullable Integer limit,
            @Nullable String cursor) implements Listing.Paged {}

    record Switch(
            @Describe("Whether it beats every four hours.") boolean enabled) {}

    record Last(UUID id, Heartbeat.Status status, Instant endedAt) {}

    /**
     * @param online whether a worker has shown itself in the last 30 seconds
     * @param waitingOn what the open heartbeat is paused for, such as a model that refuses its key
     */
    record Vitals(
            boolean online,
            boolean enabled,
            @Nullable String waitingOn,
            @Nullable Last lastHeartbeat,
            @Nullable Instant nextHeartbeatAt) {}

    private final Database db;
    private final Pulse pulse;
    private final Presence presence;
    private final Outbox outbox;
    private final Clock clock;

    HeartbeatOperations(Database db, Pulse pulse, Presence presence, Outbox outbox, Clock clock) {
        this.db = db;
        this.pulse = pulse;
        this.presence = presence;
        this.outbox = outbox;
        this.clock = clock;
    }

    @Operation(
            name = "run_heartbeat",
            effect = Effect.WRITE,
            role = Role.OWNER,
            route = "POST /heartbeats",
            followWith = "get_heartbeat",
            description = "Look now at what has changed. If a heartbeat is open already, this is that one.")
    Heartbeat run(NoInput none, Caller.Person owner) {
        Heartbeat open = pulse.begin();
        if (open.runId() != null) {
            // The owner may just have mended the key that it waits for.
            outbox.wake(open.runId());
        }
        return open;
    }

    @Operation(
            name = "get_heartbeat",
            effect = Effect.READ,
            role = Role.OWNER,
            route = "GET /heartbeats/{id}",
            description = "Read a heartbeat's report.")
    Heartbeat get(One one) {
        return pulse.get(one.id());
    }

    @Operation(
            name = "list_heartbeats",
            effect = Effect.READ,
            role = Role.OWNER,
            route = "GET /heartbeats",
            description = "List the heartbeat's reports, newest first. Those with findings are 'completed'.")
    Page<Heartbeat> list(Filter filter) {
        return new Listing(Heartbeat.SELECT)
                .where("status = ?", filter.status())
                .page(db, Heartbeat.class, filter, Heartbeat::id);
    }

    @Operation(
            name = "get_heartbeat_status",
            effect = Effect.READ,
            route = "GET /heartbeat",
            description = "See whether Steward is online, and when its last and next heartbeats are.")
    Vitals vitals(NoInput none) {
        boolean enabled = pulse.enabled();
        long interval = Pulse.INTERVAL.toSeconds();
        return new Vitals(
                presence.online(),
                enabled,
                db.find(
                                String.class,
                                "select waiting_on from heartbeats h join runs r on r.id = h.run_id where h.ended_at is null and r.status = 'waiting'")
                        .orElse(null),
                db.find(Last.class, "select * from heartbeats where ended_at is not null order by id desc limit 1")
                        .orElse(null),
                // Temporal counts intervals from the epoch.
                enabled ? Instant.ofEpochSecond((clock.instant().getEpochSecond() / interval + 1) * interval) : null);
    }

    @Operation(
            name = "switch_heartbeat",
            effect = Effect.OWNER,
            role = Role.OWNER,
            route = "PUT /heartbeat",
            description = "Switch the four-hourly heartbeat on or off.")
    Vitals switchTo(Switch wanted) {
        db.update("update workspaces set heartbeat_enabled = ?", wanted.enabled());
        return vitals(new NoInput());
    }
}
