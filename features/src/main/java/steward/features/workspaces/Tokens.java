package steward.features.workspaces;

import java.time.Clock;
import java.util.Optional;
import org.springframework.stereotype.Component;
import steward.dispatch.Caller;
import steward.dispatch.Digests;
import steward.dispatch.Ids;
import steward.dispatch.db.Database;
import steward.dispatch.settings.Vault;
import steward.domain.PersonId;
import steward.domain.Role;
import steward.domain.WorkspaceId;

/** API tokens. Only their hashes are stored. */
@Component
public final class Tokens {
    private record Holder(WorkspaceId workspace, PersonId id, Role role) {}

    private final Database db;
    private final Clock clock;

    Tokens(Database db, Clock clock) {
        this.db = db;
        this.clock = clock;
    }

    public static String generate() {
        return "stw_" + Vault.randomSecret();
    }

    public Optional<Caller.Person> authenticate(String token, String via) {
        return db.find(Holder.class, "select * from token_holder(?)", Digests.ofText(token))
                .map(holder -> new Caller.Person(holder.workspace(), holder.id(), holder.role(), via));
    }

    void add(PersonId person, String name, String token) {
        db.update(
                "insert into tokens (id, person_id, name, hash, created_at) values (?, ?, ?, ?, ?) on conflict (hash) do nothing",
                Ids.next(),
                person,
                name,
                Digests.ofText(token),
                clock.instant());
    }

    /** Makes this the person's only token of that name. */
    void replace(PersonId person, String name, String token) {
        db.update(
                "delete from tokens where person_id = ? and name = ? and hash <> ?",
                person,
                name,
                Digests.ofText(token));
        add(person, name, token);
    }
}
