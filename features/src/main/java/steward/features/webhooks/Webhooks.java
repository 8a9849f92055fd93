package steward.features.webhooks;

import java.time.Clock;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;
import steward.dispatch.Ids;
import steward.dispatch.Json;
import steward.dispatch.db.Database;
import steward.dispatch.settings.KeepsSecrets;
import steward.dispatch.settings.Masks;
import steward.dispatch.settings.Vault;
import steward.domain.Refusal;

@Component
final class Webhooks implements KeepsSecrets {
    private static final int MOST = 50;

    private final Database db;
    private final Vault vault;
    private final Clock clock;

    Webhooks(Database db, Vault vault, Clock clock) {
        this.db = db;
        this.vault = vault;
        this.clock = clock;
    }

    Webhook add(
            Webhook.Kind kind, String name, Webhook.Secrets secrets, List<String> events, boolean includeAgentEvents) {
        if (db.one(Integer.class, "select count(*) from webhooks") >= MOST) {
            throw Refusal.conflict("A workspace may have " + MOST + " webhooks. Delete one first.");
        }
        UUID id = Ids.next();
        return db.one(
                Webhook.class,
                """
                insert into webhooks (id, kind, name, sealed, address, events, include_agent_events, created_at)
                values (?, ?, ?, ?, ?, ?, ?, ?) returning *""",
                id,
                kind,
                name,
                vault.seal(Json.write(secrets), context(id)),
                secrets.url() == null ? null : Masks.ofUrl(secrets.url()),
                events,
                includeAgentEvents,
                clock.instant());
    }

    Webhook get(UUID id) {
        return db.find(Webhook.class, "select * from webhooks where id = ?", id)
                .orElseThrow(() -> Refusal.notFound("webhook", id));
    }

    Webhook.Secrets secretsOf(Webhook webhook) {
        String sealed = db.find(String.class, "select sealed from webhooks where id = ?", webhook.id())
                .orElseThrow(() -> Refusal.notFound("webhook", webhook.id()));
        return Json.read(vault.open(sealed, context(webhook.id())), Webhook.Secrets.class);
    }

    @Override
    public SealedColumn sealedColumn() {
        return new SealedColumn("webhooks", "sealed", "'webhooks/' || id");
    }

    private static String context(UUID id) {
        return "webhooks/" + id;
    }
}
