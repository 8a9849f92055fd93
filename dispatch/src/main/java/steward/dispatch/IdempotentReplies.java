package steward.dispatch;

import java.time.Clock;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import steward.dispatch.db.Database;
import steward.dispatch.settings.KeepsSecrets;
import steward.dispatch.settings.Vault;
import steward.domain.PersonId;
import steward.domain.Refusal;
import tools.jackson.databind.JsonNode;

/** Makes a repeated request return its first reply. Replies are sealed, since some hold a new token. */
@Component
final class IdempotentReplies implements KeepsSecrets {
    static final int MAX_KEY_LENGTH = 255;

    /** The fingerprint is sealed too: a plain hash of a request that holds a password would let it be guessed. */
    private record Stored(String fingerprint, String reply) {}

    private final Database db;
    private final Vault vault;
    private final Clock clock;

    IdempotentReplies(Database db, Vault vault, Clock clock) {
        this.db = db;
        this.vault = vault;
        this.clock = clock;
    }

    @Override
    public SealedColumn sealedColumn() {
        return new SealedColumn("idempotent_replies", "reply", "key");
    }

    /** Call in the transaction of the work. A twin that arrives meanwhile waits at the insert. */
    JsonNode once(PersonId person, String key, String fingerprint, Supplier<JsonNode> work) {
        if (key.isBlank() || key.length() > MAX_KEY_LENGTH) {
            throw Refusal.invalid("Idempotency-Key", "must have 1 to " + MAX_KEY_LENGTH + " characters.");
        }
        if (db.update(
                        "insert into idempotent_replies (person_id, key, created_at) values (?, ?, ?) on conflict do nothing",
                        person,
                        key,
                        clock.instant())
                == 1) {
            JsonNode reply = work.get();
            db.update(
                    "update idempotent_replies set reply = ? where person_id = ? and key = ?",
                    vault.seal(Json.write(new Stored(fingerprint, reply.toString())), key),
                    person,
                    key);
            return reply;
        }
        Stored first = Json.read(
                vault.open(
                        db.one(
                                String.class,
                                "select reply from idempotent_replies where person_id = ? and key = ?",
                                person,
                                key),
                        key),
                Stored.class);
        if (!first.fingerprint().equals(fingerprint)) {
            throw Refusal.invalid(
                    "Idempotency-Key", "was used for a different request. Use a new key for each new request.");
        }
        return Json.MAPPER.readTree(first.reply());
    }
}
