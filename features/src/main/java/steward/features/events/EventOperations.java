package steward.features.events;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.dispatch.db.Database;
import steward.dispatch.db.Listing;
import steward.dispatch.db.Page;
import steward.domain.Effect;

@Operations
final class EventOperations {
    record One(UUID id) {}

    record Filter(
            @Nullable String name,
            @Nullable Integer limit,
            @Nullable String cursor) implements Listing.Paged {}

    private final Database db;
    private final Events events;

    EventOperations(Database db, Events events) {
        this.db = db;
        this.events = events;
    }

    @Operation(
            name = "list_events",
            effect = Effect.READ,
            route = "GET /events",
            description = "List events, newest first, without their raw payloads.")
    Page<Event> list(Filter filter) {
        return new Listing("select id, name, data, source, created_at from events")
                .where("name = ?", filter.name())
                .page(db, Event.class, filter, Event::id);
    }

    @Operation(
            name = "get_event",
            effect = Effect.READ,
            route = "GET /events/{id}",
            description = "Read an event, with the sender's whole payload.")
    Event get(One one) {
        return events.get(one.id());
    }
}
