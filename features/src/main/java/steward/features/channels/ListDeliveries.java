package steward.features.channels;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Caller;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.dispatch.db.Database;
import steward.dispatch.db.Listing;
import steward.dispatch.db.Page;
import steward.domain.Describe;
import steward.domain.Effect;
import steward.domain.Role;

@Operations
final class ListDeliveries {
    record Query(
            Delivery.@Nullable State state,

            @Describe("An approval's or a notice's id.") @Nullable
            UUID about,

            @Nullable Integer limit,
            @Nullable String cursor)
            implements Listing.Paged {}

    private final Database db;

    ListDeliveries(Database db) {
        this.db = db;
    }

    @Operation(
            name = "list_deliveries",
            effect = Effect.READ,
            route = "GET /deliveries",
            role = Role.OWNER,
            description =
                    "List the cards, notices and answers sent to people's phones, with the reason for each failure.")
    Page<Delivery> list(Query query, Caller.Person caller) {
        return new Listing(Deliveries.SELECT)
                .where("state = ?", query.state())
                .where("about = ?", query.about())
                .page(db, Delivery.class, query, Delivery::id);
    }
}
