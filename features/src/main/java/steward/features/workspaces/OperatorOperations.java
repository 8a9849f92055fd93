package steward.features.workspaces;

import java.time.Clock;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Audit;
import steward.dispatch.Caller;
import steward.dispatch.budgets.Accounts;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.dispatch.db.Database;
import steward.dispatch.db.Listing;
import steward.dispatch.db.Page;
import steward.dispatch.people.Directory;
import steward.dispatch.work.Pauses;
import steward.domain.Describe;
import steward.domain.Effect;
import steward.domain.Refusal;
import steward.domain.Role;
import steward.domain.WorkspaceId;
import steward.domain.budget.Account;
import steward.domain.budget.Amount;
import steward.domain.budget.Budget;
import steward.domain.people.Workspace;

/** What the first workspace's owner decides for the others. */
@Operations
final class OperatorOperations {
    record Terms(
            WorkspaceId id,

            @Describe("The most that it may spend on models in a day. A limit that is left out stays as it is.")
            @Nullable
            Budget ceiling,

            @Describe("Whether it sends from the deployment's mail account.") @Nullable
            Boolean mailLent) {}

    /** @param ceiling none for the operator's own */
    record Tenant(
            WorkspaceId id,
            String name,
            boolean operator,
            @Nullable Budget ceiling,
            boolean mailLent,
            Amount spentToday) {}

    private final Database db;
    private final Workspaces workspaces;
    private final Directory directory;
    private final Accounts accounts;
    private final Pauses pauses;
    private final Audit audit;
    private final Clock clock;

    OperatorOperations(
            Database db,
            Workspaces workspaces,
            Directory directory,
            Accounts accounts,
            Pauses pauses,
            Audit audit,
            Clock clock) {
        this.db = db;
        this.workspaces = workspaces;
        this.directory = directory;
        this.accounts = accounts;
        this.pauses = pauses;
        this.audit = audit;
        this.clock = clock;
    }

    @Operation(
            name = "list_workspaces",
            effect = Effect.READ,
            role = Role.OWNER,
            route = "GET /workspaces",
            description =
                    "List workspaces with their ceilings, newest first. Only the first workspace's owner sees the others.")
    Page<Tenant> list(Listing.All all, Caller.Person owner) {
        return new Listing("select id from all_workspaces()")
                .where("id = ?", directory.workspace().operator() ? null : owner.workspace())
                .page(db, WorkspaceId.class, all, id -> id)
                .map(id -> db.in(id, this::tenant));
    }

    @Operation(
            name = "set_workspace_terms",
            effect = Effect.OWNER,
            role = Role.OWNER,
            route = "PATCH /workspaces/{id}",
            description =
                    "Set a further workspace's daily ceiling, or lend it the mail account. For the first workspace's owner only.")
    Tenant setTerms(Terms terms) {
        boolean visible = terms.id().equals(db.workspace())
                || (directory.workspace().operator()
                        && db.exists("select from all_workspaces() where id = ?", terms.id()));
        if (!visible) {
            throw Refusal.notFound("workspace", terms.id());
        }
        workspaces.requireOperator("set a workspace's terms");
        if (terms.id().equals(db.workspace())) {
            throw Refusal.invalid(
                    "id", "is your own workspace, which has no ceiling. Change its budgets with PUT /budgets.");
        }
        return db.in(terms.id(), () -> apply(terms));
    }

    private Tenant apply(Terms terms) {
        db.update("update workspaces set mail_lent = coalesce(?, mail_lent)", terms.mailLent());
        if (terms.ceiling() != null) {
            db.update(
                    "update workspaces set ceiling = ?",
                    terms.ceiling().or(directory.workspace().ceiling()));
            // A mission that still does not fit pauses again at its next model call.
            pauses.liftEverywhere(Pauses.Cause.DAY_BUDGET);
        }
        audit.recordOwn("operator_set_terms", terms.id(), null);
        return tenant();
    }

    private Tenant tenant() {
        Workspace workspace = directory.workspace();
        Budget ceiling = workspace.ceiling();
        return new Tenant(
                workspace.id(),
                workspace.name(),
                workspace.operator(),
                ceiling == null ? null : Budget.of(ceiling.limit(Account.Kind.DAY.defaultLimit(false))),
                db.one(Boolean.class, "select mail_lent from workspaces"),
                Amount.of(accounts.get(
                                Account.Kind.DAY,
                                workspace.today(clock.instant()).toString())
                        .spent()));
    }
}
