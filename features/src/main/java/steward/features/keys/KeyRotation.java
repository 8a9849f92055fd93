package steward.features.keys;

import java.util.List;
import steward.dispatch.catalog.NoInput;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.dispatch.db.Database;
import steward.dispatch.settings.KeepsSecrets;
import steward.dispatch.settings.Vault;
import steward.domain.Effect;
import steward.domain.Refusal;
import steward.domain.Role;
import steward.features.workspaces.Workspaces;

/** Moves every stored secret, in every workspace, to the current key. */
@Operations
final class KeyRotation {
    /** @param unreadable the secrets that no known key opens. They are left as they are. */
    record Resealed(int resealed, int unreadable) {
        Resealed plus(Resealed other) {
            return new Resealed(resealed + other.resealed, unreadable + other.unreadable);
        }
    }

    private record Secret(String place, String sealed, String context) {}

    private final Database db;
    private final Vault vault;
    private final Workspaces workspaces;
    private final List<KeepsSecrets> keepers;

    KeyRotation(Database db, Vault vault, Workspaces workspaces, List<KeepsSecrets> keepers) {
        this.db = db;
        this.vault = vault;
        this.workspaces = workspaces;
        this.keepers = keepers;
    }

    @Operation(
            name = "reseal_secrets",
            effect = Effect.OWNER,
            role = Role.OWNER,
            route = "POST /secrets/reseal",
            description =
                    "Seal every stored secret with the current key, so that retired keys can be dropped. For the first workspace's owner only.")
    Resealed reseal(NoInput none) {
        workspaces.requireOperator("reseal secrets");
        var total = new Resealed(0, 0);
        for (Workspaces.Known workspace : workspaces.all()) {
            for (KeepsSecrets keeper : keepers) {
                total = total.plus(db.in(workspace.id(), () -> resealAll(keeper.sealedColumn())));
            }
        }
        return total;
    }

    private Resealed resealAll(KeepsSecrets.SealedColumn at) {
        List<Secret> secrets = db.list(
                Secret.class,
                "select ctid::text as place, %2$s as sealed, %3$s as context from %1$s where %2$s is not null for update"
                        .formatted(at.table(), at.column(), at.context()));
        int unreadable = 0;
        for (Secret secret : secrets) {
            try {
                db.update(
                        "update %s set %s = ? where ctid = ?::tid".formatted(at.table(), at.column()),
                        vault.seal(vault.open(secret.sealed(), secret.context()), secret.context()),
                        secret.place());
            } catch (Refusal _) {
                unreadable++;
            }
        }
        return new Resealed(secrets.size() - unreadable, unreadable);
    }
}
