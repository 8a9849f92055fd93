package steward.app;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.eventually;
import static steward.app.Api.id;
import static steward.app.Staff.email;
import static steward.app.Staff.sendEmail;
import static steward.app.Staff.steps;
import static steward.app.Staff.task;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import steward.app.stack.Deployment;
import steward.app.stack.Part;
import steward.app.stack.Ports;
import steward.app.stack.TestStack;
import steward.dispatch.Json;
import steward.testkit.mail.Mail;
import steward.testkit.mail.Mailbox;
import steward.testkit.models.Answer;
import steward.testkit.telegram.BotMessage;
import steward.testkit.telegram.Phone;
import steward.testkit.telegram.TelegramStandIn;
import tools.jackson.databind.JsonNode;

/** The whole story, through HTTP and Telegram, against a server in a process of its own that is really killed. */
class MainJobTest {
    private static final String PROSPECT = "bakery@example.com";

    private final Staff staff = new Staff();
    private final Mailbox mailbox = new Mailbox();
    private final TelegramStandIn telegram = new TelegramStandIn();
    private final Api api = new Api(Ports.free().app(), "the-owners-token");
    private Deployment steward;

    @BeforeEach
    void start(@TempDir Path home) {
        steward = new Deployment(
                TestSteward.serverSettings(TestStack.shared().freshSettings(), api)
                        .with(staff.model.settings())
                        .with(mailbox.settings())
                        .with(telegram.settings())
                        .with(Map.of("STEWARD_HOME", home.toString(), "JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1")),
                _ -> {});
        steward.up();
    }

    @AfterEach
    void stop() {
        steward.down();
        telegram.close();
        mailbox.close();
        staff.close();
    }

    @Test
    void aMissionSurvivesAKillWhileItsCardIsPendingAndSendsItsEmailOnce() {
        staff.script("executive_lead", asked -> switch (asked.step()) {
            case 0 ->
                Answer.call(
                        "set_plan",
                        Map.of(
                                "plan",
                                "Write to local bakeries.",
                                "targets",
                                List.of(Map.of(
                                        "description", "Bakeries reached", "measure", "people_emailed", "goal", 3))));
            case 1 ->
                Answer.call("spawn_agent", task("sdr", "Write to " + PROSPECT))
                        .andCall("spawn_agent", task("copywriter", "Write a headline"));
            case 2 -> Answer.call("wait_for_agents", Map.of());
            default ->
                Answer.say("Merged: "
                        + String.join(
                                " + ", Json.MAPPER.readTree(asked.last().text()).findValuesAsString("output")));
        });
        staff.script("sdr", steps(sendEmail(PROSPECT), Answer.say("one email sent")));
        staff.script("copywriter", _ -> Answer.say("a headline"));
        Phone phone = telegram.phone("Owner")
                .pair(api.post("/telegram/pairing", null).path("code").asString());

        String mission = "/missions/" + id(api.post("/missions", Map.of("goal", "Reach three bakeries")));

        phone.awaitMessage("Mission started", "No search");
        BotMessage card = phone.awaitCard(email(PROSPECT).values().toArray(String[]::new));
        assertThat(card.buttons()).startsWith("Approve", "Edit", "Reject");
        api.awaitItems(
                "/deliveries?state=sent&about="
                        + id(api.items("/approvals?status=pending").getFirst()),
                1);
        api.awaitItems("/runs?status=waiting", 2);
        api.awaitItems("/runs?status=completed", 1);

        long killed = steward.daemon(Part.APP).pid().orElseThrow();
        steward.daemon(Part.APP).kill();
        steward.up();
        assertThat(steward.daemon(Part.APP).pid().orElseThrow()).isNotEqualTo(killed);
        assertThat(mailbox.accepted()).isEmpty();

        phone.press(card, "Approve").join();

        phone.awaitMessage(
                "Mission report, day 1 of 14", "Bakeries reached: 1 of 3", "Merged: one email sent + a headline");
        assertThat(phone.press(card, "Approve").join()).isNotEmpty();
        assertThat(mailbox.accepted())
                .singleElement()
                .extracting(Mail::recipients)
                .isEqualTo(List.of(PROSPECT));
        assertThat(phone.messages(email(PROSPECT).get("body")))
                .singleElement()
                .satisfies(shown -> assertThat(shown.buttons()).isEmpty());
        assertThat(staff.model.requests()).hasSize(4 + 2 + 1);
        assertThat(api.items(mission + "/reports")).hasSize(1);
        JsonNode status = eventually(
                () -> api.get(mission + "/status"),
                found -> found.path("phase").asString().equals("sleeping"));
        assertThat(Instant.parse(status.path("next_wake_up").asString()))
                .isEqualTo(Instant.parse(api.get(mission).path("started_at").asString())
                        .plus(Duration.ofDays(1)));
    }
}
