package steward.app.channels;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.eventually;
import static steward.app.channels.Shop.catchUp;
import static steward.app.channels.Shop.pairingCode;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import steward.app.TestSteward;
import steward.app.server.Server;
import steward.app.stack.Ports;
import steward.features.telegram.TelegramSettings;
import steward.testkit.models.Answer;
import steward.testkit.models.Recording;
import steward.testkit.telegram.Phone;
import steward.testkit.telegram.TelegramStandIn;

/** One story, because each of its steps starts a server. */
class ReceivingTest {
    private final TelegramStandIn telegram = new TelegramStandIn();

    @Test
    void updatesArriveOnceAcrossProcessesRestartsAndAChangeToTheWebhook() throws Exception {
        try (telegram;
                var steward = TestSteward.start(telegram.settings())) {
            Phone phone = telegram.phone("Owner").pair(pairingCode(steward.api));
            steward.staff.script("atlas", _ -> Answer.say("Hello yourself."));

            try (var _ = Server.start(
                    steward.settings.with(
                            Map.of("STEWARD_PORT", "" + Ports.free().app())),
                    _ -> {})) {
                catchUp(phone);
                assertThat(telegram.pollConflicts())
                        .as("two processes, one poller")
                        .isZero();
                assertThat(telegram.calls("deleteWebhook", "")).isOne();

                // The first process comes back with no bot, so only the second can answer.
                steward.restart(Map.of("TELEGRAM_BOT_TOKEN", ""));
                phone.say("/approvals");
                phone.awaitMessage("Nothing is waiting");
                phone.say("Hello, once");
                phone.awaitMessage("Hello yourself.");
                eventually(() -> steward.api.items("/deliveries?state=sending").isEmpty());
            }

            steward.restart(Map.of(
                    "TRANSCRIPTION_MODEL",
                    "gemini/not-set-up",
                    "STEWARD_PUBLIC_URL",
                    "http://127.0.0.1:" + steward.api.port()));
            URI webhook = eventually(telegram::webhook, Optional::isPresent).orElseThrow();
            telegram.repeatLatestUpdate();
            catchUp(phone);
            assertThat(phone.messages("Hello yourself."))
                    .as("one reply to an update delivered twice")
                    .hasSize(1);
            assertThat(steward.api.items("/runs?agent=atlas"))
                    .as("and one turn")
                    .hasSize(1);

            phone.send("voice", "", Recording.of("Hello"));
            phone.awaitMessage("Voice notes cannot be transcribed here", "TRANSCRIPTION_MODEL");

            String pause = """
                    {"update_id": 1, "message": {"message_id": 1, "text": "/pause", "from": {"id": %d}, "chat": {"id": %d}}}""";
            String secret = TelegramSettings.of(steward.settings).orElseThrow().webhookSecret();
            assertThat(post(webhook, "a-guess", pause.formatted(phone.id(), phone.id())))
                    .isEqualTo(401);
            assertThat(post(webhook, secret, pause.formatted(phone.id(), -100)))
                    .as("in a group")
                    .isEqualTo(200);
            assertThat(post(webhook, secret, "{\"update_id\": 2, \"message\": 3}"))
                    .isEqualTo(200);
            assertThat(post(webhook, secret, "not JSON")).isEqualTo(200);
            catchUp(phone);
            assertThat(steward.api.get("/workspace").path("paused").asBoolean()).isFalse();
        }
    }

    private static int post(URI webhook, String secret, String body) throws Exception {
        try (var http = HttpClient.newHttpClient()) {
            var request = HttpRequest.newBuilder(webhook)
                    .header("Content-Type", "application/json")
                    .header("X-Telegram-Bot-Api-Secret-Token", secret)
                    .POST(HttpRequest.BodyPublishers.ofString(body));
            return http.send(request.build(), HttpResponse.BodyHandlers.discarding())
                    .statusCode();
        }
    }
}
