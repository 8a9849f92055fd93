package steward.features.triggers;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.springframework.stereotype.Component;
import steward.dispatch.Json;
import steward.dispatch.db.Database;
import steward.domain.MissionId;
import steward.domain.Texts;
import steward.domain.run.Bounds;
import steward.features.events.Event;
import steward.features.events.Events;
import steward.features.missions.Missions;

/** Wakes a mission with the events that it waits for. Each waking costs a cycle, so a burst arrives in batches. */
@Component
final class MissionNews {
    private static final Duration BETWEEN_WAKINGS = Duration.ofMinutes(10);
    private static final int BATCH = 20;

    private final Database db;
    private final Firings firings;
    private final Events events;
    private final Missions missions;
    private final Clock clock;

    MissionNews(Database db, Firings firings, Events events, Missions missions, Clock clock) {
        this.db = db;
        this.firings = firings;
        this.events = events;
        this.missions = missions;
        this.clock = clock;
    }

    /** Returns when to look again. */
    Duration tell(Trigger trigger, MissionId mission) {
        Instant now = clock.instant();
        Optional<Instant> recently = db.find(
                Instant.class,
                "select at from steering where mission_id = ? and news and (at > ? or not seen) order by at desc limit 1",
                mission,
                now.minus(BETWEEN_WAKINGS));
        if (recently.isPresent()) {
            Duration left = Duration.between(now, recently.orElseThrow().plus(BETWEEN_WAKINGS));
            return left.isPositive() ? left : BETWEEN_WAKINGS;
        }
        Bounds own = db.one(
                Bounds.class,
                "select allow, rehearsal, role, '{}'::json as budget, null::json as payer from missions where id = ?",
                mission);
        for (Firing firing : firings.takeWaiting(trigger.id(), BATCH)) {
            Event event = events.get(firing.eventId());
            Bounds emitter = event.source().bounds();
            if (own.actsWithin(emitter) && emitter.role().atLeast(own.role())) {
                missions.inform(
                        mission,
                        firing.id(),
                        "Watched for: " + Json.write(Texts.shorten(trigger.instruction(), 200)) + " "
                                + event.shown(1500));
                db.update(
                        "update trigger_firings set status = 'completed', started_at = ? where id = ?",
                        now,
                        firing.id());
            } else {
                firings.set(
                        firing.id(),
                        Firing.Status.STOPPED,
                        "The mission may do more than the run that emitted the event.");
            }
        }
        return Duration.ZERO;
    }
}
