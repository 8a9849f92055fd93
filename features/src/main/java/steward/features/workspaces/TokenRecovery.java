package steward.features.workspaces;

import java.time.Clock;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Audit;
import steward.dispatch.db.Database;
import steward.dispatch.people.Directory;
import steward.domain.Refusal;
import steward.domain.WorkspaceId;
import steward.domain.people.Person;
import steward.domain.people.Workspace;

/** Lets an owner who has no working token back in. It is no operation: only someone who holds the database can use it. */
public final class TokenRecovery {
    public record Recovered(String token, String owner, String workspace, boolean operator, int revoked) {}

    private final Database db;
    private final Tokens tokens;
    private final Directory directory;
    private final Audit audit;

    public TokenRecovery(Database db, Clock clock) {
        this.db = db;
        this.tokens = new Tokens(db, clock);
        this.directory = new Directory(db);
        this.audit = new Audit(db, clock);
    }

    /**
     * A new token for the longest-standing owner of a workspace, by default the operator's.
     *
     * @param revokeOthers whether that owner's other tokens stop working
     */
    public Recovered recover(@Nullable WorkspaceId wanted, boolean revokeOthers) {
        WorkspaceId id = db.find(
                        WorkspaceId.class,
                        "select id from all_workspaces() where coalesce(id = ?::uuid, operator)",
                        wanted)
                .orElseThrow(() -> new Refusal(
                        Refusal.Kind.NOT_FOUND,
                        null,
                        "There is no such workspace. GET /api/v1/workspaces lists them."));
        return db.in(
                id,
                () -> db.transaction(() -> {
                    Person owner = directory.firstOwner();
                    int revoked = revokeOthers ? tokens.revokeAllOf(owner.id()) : 0;
                    String token = Tokens.generate();
                    tokens.add(owner.id(), "from the command line", token);
                    audit.recordOwn("recover_token", owner.id(), null);
                    Workspace workspace = directory.workspace();
                    return new Recovered(token, owner.name(), workspace.name(), workspace.operator(), revoked);
                }));
    }
}
