package steward.api.telegram;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import org.springframework.context.annotation.Profile;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import steward.dispatch.Json;
import steward.features.telegram.BotApi;
import steward.features.telegram.TelegramSettings;
import steward.features.telegram.TelegramUpdates;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.node.ObjectNode;

/** Where Telegram posts updates. A fault becomes a 5xx, so Telegram tries again. */
@RestController
@Profile("api")
final class TelegramWebhook {
    private static final int LARGEST_UPDATE = 1 << 20;

    private final BotApi api;
    private final TelegramUpdates updates;

    TelegramWebhook(BotApi api, TelegramUpdates updates) {
        this.api = api;
        this.updates = updates;
    }

    @PostMapping(TelegramSettings.WEBHOOK_PATH)
    ResponseEntity<Void> receive(
            @RequestHeader(name = "X-Telegram-Bot-Api-Secret-Token", defaultValue = "") String secret, InputStream body)
            throws IOException {
        if (api.settings()
                .filter(bot -> bot.webhook().isPresent()
                        && MessageDigest.isEqual(bot.webhookSecret().getBytes(UTF_8), secret.getBytes(UTF_8)))
                .isEmpty()) {
            return ResponseEntity.status(HttpStatus.UNAUTHORIZED).build();
        }
        try {
            if (Json.MAPPER.readTree(body.readNBytes(LARGEST_UPDATE)) instanceof ObjectNode update) {
                updates.accept(update);
            }
        } catch (JacksonException _) {
            // Refusing it would only make Telegram repeat it, and hold up the chat behind it.
        }
        return ResponseEntity.ok().build();
    }
}
