package steward.features.events;

import java.time.Clock;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;
import steward.dispatch.Ids;
import steward.dispatch.db.Database;
import steward.domain.Refusal;
import steward.domain.RunId;
import tools.jackson.databind.node.ObjectNode;

/** The log of events. Storing one and telling its subscribers is one transaction, so none is lost or heard twice. */
@Component
public final class Events {
    /**
     * @param deliveryKey the sender's id for it. Another event with the same key is a repeat.
     * @param bodyKey a second such key, for a sender whose ids are not signed
     * @param rootRunId of the tree that emitted it
     */
    public record Keys(
            @Nullable String deliveryKey,
            @Nullable String bodyKey,
            @Nullable RunId rootRunId) {
        public static final Keys NONE = new Keys(null, null, null);
    }

    private final Database db;
    private final ObjectProvider<Subscriber> subscribers;
    private final Clock clock;

    Events(Database db, ObjectProvider<Subscriber> subscribers, Clock clock) {
        this.db = db;
        this.subscribers = subscribers;
        this.clock = clock;
    }

    /** Empty for a repeat. */
    public Optional<Event> publish(
            String name, ObjectNode data, @Nullable ObjectNode raw, Event.Source source, Keys keys) {
        var event = new Event(Ids.next(), name, data, raw, source, clock.instant());
        return db.transaction(() -> {
            if (db.update(
                            """
                    insert into events (id, name, data, raw, source, delivery_key, body_key, root_run_id, created_at)
                    values (?, ?, ?, ?, ?, ?, ?, ?, ?) on conflict do nothing""",
                            event.id(),
                            name,
                            data,
                            raw,
                            source,
                            keys.deliveryKey(),
                            keys.bodyKey(),
                            keys.rootRunId(),
                            event.createdAt())
                    == 0) {
                return Optional.empty();
            }
            subscribers.orderedStream().forEach(subscriber -> subscriber.hear(event));
            return Optional.of(event);
        });
    }

    public Event get(UUID id) {
        return db.find(Event.class, "select * from events where id = ?", id)
                .orElseThrow(() -> Refusal.notFound("event", id));
    }
}
