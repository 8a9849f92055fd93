package steward.features.workspaces;

import org.jspecify.annotations.Nullable;
import steward.dispatch.Audit;
import steward.dispatch.Caller;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.dispatch.db.Database;
import steward.dispatch.db.Listing;
import steward.dispatch.db.Page;
import steward.dispatch.notices.Notice;
import steward.dispatch.notices.Notices;
import steward.domain.Describe;
import steward.domain.Effect;
import steward.domain.Role;
import steward.domain.RunId;

/** What has been done, and what the owners have been told. */
@Operations
final class HistoryOperations {
    record AuditFilter(
            @Describe("A person's id, an agent's id, or steward.") @Nullable
            String actor,

            @Nullable String subject,
            @Nullable RunId runId,
            @Nullable Integer limit,
            @Nullable String cursor)
            implements Listing.Paged {}

    private final Database db;
    private final Notices notices;

    HistoryOperations(Database db, Notices notices) {
        this.db = db;
        this.notices = notices;
    }

    @Operation(
            name = "list_audit",
            effect = Effect.READ,
            role = Role.OWNER,
            route = "GET /audit",
            description = "List every change, decision and outside action, newest first.")
    Page<Audit.Entry> audit(AuditFilter filter, Caller.Person owner) {
        return new Listing("select * from audit")
                .where("actor = ?", filter.actor())
                .where("subject = ?", filter.subject())
                .where("run_id = ?", filter.runId())
                .page(db, Audit.Entry.class, filter, Audit.Entry::id);
    }

    @Operation(
            name = "list_notices",
            effect = Effect.READ,
            route = "GET /notices",
            description = "List the reports and alerts for the owners, newest first.")
    Page<Notice> notices(Listing.All all, Caller.Person person) {
        return notices.list(all, person);
    }
}
