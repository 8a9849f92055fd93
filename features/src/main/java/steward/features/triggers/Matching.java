package steward.features.triggers;

import java.time.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.Ids;
import steward.dispatch.db.Database;
import steward.features.events.Event;
import steward.features.events.Subscriber;

/** Queues a firing for each trigger that wants an event, unless that would close a cycle. */
@Component
final class Matching implements Subscriber {
    private static final int LONGEST_CHAIN = 5;

    private final Database db;
    private final Triggers triggers;
    private final Firings firings;
    private final Clock clock;

    Matching(Database db, Triggers triggers, Firings firings, Clock clock) {
        this.db = db;
        this.triggers = triggers;
        this.firings = firings;
        this.clock = clock;
    }

    @Override
    public void hear(Event event) {
        triggers.live().stream().filter(trigger -> trigger.wants(event)).forEach(trigger -> {
            String cycle = cycle(trigger, event.source());
            db.update(
                    "insert into trigger_firings (id, trigger_id, event_id, status, note, created_at) values (?, ?, ?, ?, ?, ?)",
                    Ids.next(),
                    trigger.id(),
                    event.id(),
                    cycle == null ? Firing.Status.WAITING : Firing.Status.STOPPED,
                    cycle,
                    clock.instant());
            if (cycle == null) {
                firings.lookAt(trigger.id(), Duration.ZERO);
            } else {
                firings.tellOwners(
                        trigger,
                        "A loop of events was stopped",
                        event.source().name() + " emitted " + event.name() + ", and nothing was started. " + cycle);
            }
        });
    }

    private static @Nullable String cycle(Trigger trigger, Event.Source source) {
        if (source.kind() != Event.From.AGENT) {
            return null;
        }
        if (trigger.missionId() == null
                ? source.name().equals(trigger.actorId())
                : trigger.missionId().equals(source.missionId())) {
            return "It would have woken its own sender.";
        }
        if (source.chain().contains(trigger.id())) {
            return "The same trigger had led to this event.";
        }
        return source.chain().size() >= LONGEST_CHAIN
                ? "It came at the end of a chain of " + LONGEST_CHAIN + " triggers."
                : null;
    }
}
