package steward.features.telegram;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Caller;
import steward.dispatch.Json;
import steward.dispatch.catalog.NoInput;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.dispatch.channels.Undelivered;
import steward.domain.Effect;
import steward.domain.Refusal;
import steward.features.channels.Pairings;

@Operations
final class TelegramPairing {
    record Invitation(String code, String link, Instant expiresAt) {}

    record Unpaired(boolean wasPaired) {}

    private final BotApi api;
    private final Pairings pairings;
    private volatile @Nullable String botName;

    TelegramPairing(BotApi api, Pairings pairings) {
        this.api = api;
        this.pairings = pairings;
    }

    @Operation(
            name = "pair_telegram",
            effect = Effect.OWNER,
            route = "POST /telegram/pairing",
            description = "Get a one-time code. Whoever sends /start CODE to the bot then acts as you on Telegram.")
    Invitation pair(NoInput none, Caller.Person person) {
        String link = "https://t.me/" + botName() + "?start=";
        Pairings.Code code = pairings.invite(person.id(), TelegramChannel.NAME);
        return new Invitation(code.text(), link + code.text(), code.expiresAt());
    }

    @Operation(
            name = "unpair_telegram",
            effect = Effect.OWNER,
            route = "DELETE /telegram/pairing",
            description = "Stop your Telegram account from acting as you, as when the phone is lost.")
    Unpaired unpair(NoInput none, Caller.Person person) {
        return new Unpaired(pairings.unpair(person.id(), TelegramChannel.NAME));
    }

    private String botName() {
        if (api.settings().isEmpty()) {
            throw Refusal.unavailable("There is no Telegram bot. Make one with @BotFather, set "
                    + TelegramSettings.TOKEN + " and restart Steward.");
        }
        String name = botName;
        if (name == null) {
            try {
                name = api.call("getMe", Json.object()).path("username").asString();
                botName = name;
            } catch (Undelivered failure) {
                throw Refusal.unavailable(failure.getMessage());
            }
        }
        return name;
    }
}
