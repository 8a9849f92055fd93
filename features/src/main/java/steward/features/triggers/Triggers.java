package steward.features.triggers;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;
import steward.dispatch.db.Database;
import steward.domain.Refusal;

@Component
final class Triggers {
    private static final int MOST = 200;
    private static final int MOST_BY_ONE_AGENT = 20;

    /** One whose mission has ended is over too. */
    static final String LIVE =
            "deleted_at is null and not exists (select from missions where id = mission_id and ended_at is not null)";

    private final Database db;
    private final Clock clock;

    Triggers(Database db, Clock clock) {
        this.db = db;
        this.clock = clock;
    }

    List<Trigger> live() {
        return db.list(Trigger.class, "select * from triggers where " + LIVE + " order by id");
    }

    Optional<Trigger> findLive(UUID id) {
        return db.find(Trigger.class, "select * from triggers where id = ? and " + LIVE, id);
    }

    Trigger get(UUID id) {
        return db.find(Trigger.class, "select * from triggers where id = ? and deleted_at is null", id)
                .orElseThrow(() -> Refusal.notFound("trigger", id));
    }

    /** An agent that subscribes again in the same way, as it may in every run, gets its first subscription. */
    Trigger add(Trigger trigger) {
        db.lock("Triggers of " + db.workspace());
        List<Trigger> live = live();
        List<Trigger> own = live.stream()
                .filter(other ->
                        trigger.subscriber() != null && trigger.subscriber().equals(other.subscriber()))
                .toList();
        Optional<Trigger> twin = own.stream()
                .filter(other -> essence(other).equals(essence(trigger)))
                .findFirst();
        if (twin.isPresent()) {
            return twin.orElseThrow();
        }
        if (live.size() >= MOST || own.size() >= MOST_BY_ONE_AGENT) {
            throw Refusal.conflict("A workspace may have " + MOST + " triggers, and an agent " + MOST_BY_ONE_AGENT
                    + " subscriptions. Delete one first.");
        }
        db.update(
                """
                insert into triggers (id, trigger, filter, webhook_id, instruction, actor_id, capabilities, actor_fallback, mission_id,
                    bounds, person_id, subscriber, created_at) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
                trigger.id(),
                trigger.trigger(),
                trigger.filter(),
                trigger.webhookId(),
                trigger.instruction(),
                trigger.actorId(),
                trigger.capabilities(),
                trigger.actorFallback(),
                trigger.missionId(),
                trigger.bounds(),
                trigger.personId(),
                trigger.subscriber(),
                trigger.createdAt());
        return trigger;
    }

    /** Runs that it has started go on. */
    void delete(UUID id) {
        db.update("update triggers set deleted_at = ? where id = ?", clock.instant(), id);
        stopWaiting(id, "Its trigger was deleted.");
    }

    void stopWaiting(UUID id, String why) {
        db.update(
                "update trigger_firings set status = 'stopped', note = ? where trigger_id = ? and status = 'waiting'",
                why,
                id);
    }

    /** They can still be retried, until retention removes their events. */
    int expireWaiting(UUID id, Duration after) {
        return db.update(
                "update trigger_firings set status = 'failed', note = ? where trigger_id = ? and status = 'waiting' and created_at < ?",
                "It waited for " + after.toDays() + " days, and never had its turn.",
                id,
                clock.instant().minus(after));
    }

    /** The wording is left out, since a model words the same wish differently each time. */
    private static List<Object> essence(Trigger trigger) {
        return List.of(
                trigger.trigger(),
                trigger.filter(),
                Optional.ofNullable(trigger.missionId()),
                trigger.bounds().unpaid(),
                trigger.personId());
    }
}
