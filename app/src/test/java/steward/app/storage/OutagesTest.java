package steward.app.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.eventually;
import static steward.app.Staff.callsThenEchoes;
import static steward.app.Staff.sendEmail;
import static steward.app.Staff.steps;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.context.ConfigurableApplicationContext;
import steward.app.Api;
import steward.app.Staff;
import steward.app.TestSteward;
import steward.app.server.Server;
import steward.app.stack.Part;
import steward.app.stack.Ports;
import steward.app.stack.TestStack;
import steward.testkit.mail.Mailbox;
import steward.testkit.models.Answer;
import tools.jackson.databind.JsonNode;

/** Each part is killed under a running server. {@code -Doutage.database=120} keeps that one down for two minutes. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OutagesTest {
    private static final int FEW_LINES = 20;

    private final TestStack stack = TestStack.start();
    private final Staff staff = new Staff();
    private final Mailbox mailbox = new Mailbox();
    private final Api api = new Api(Ports.free().app(), "owner-token-" + UUID.randomUUID());
    private final ConfigurableApplicationContext server = Server.start(TestSteward.serverSettings(stack.settings(), api)
            .with(staff.model.settings())
            .with(mailbox.settings()));

    @AfterAll
    void stop() {
        server.close();
        stack.close();
        staff.close();
        mailbox.close();
    }

    @Test
    void withoutTheDatabaseRequestsAreTurnedAway() throws InterruptedException {
        survive(Part.POSTGRES, "database", agent -> {
            assertThat(api.send("POST", "/runs", Map.of("agent", agent, "input", "Go"))
                            .refused(503))
                    .contains("database");
            return List.of();
        });
    }

    @Test
    void withoutTemporalNewWorkIsKeptForLater() throws InterruptedException {
        survive(Part.TEMPORAL, "temporal", agent -> {
            String run = api.start(agent, "Go");
            assertThat(api.send("GET", "/runs/" + run + "/status", null).refused(503))
                    .contains("Temporal");
            return List.of(run);
        });
    }

    @Test
    void withoutValkeyWorkGoesOn() throws InterruptedException {
        survive(Part.VALKEY, "valkey", agent -> List.of(Api.id(api.run(agent, "Go"))));
    }

    /** @param meanwhile is given an agent while the part is down, and returns the runs that it started */
    private void survive(Part part, String name, Function<String, List<String>> meanwhile) throws InterruptedException {
        String address = name + "@example.com";
        String waiting = api.start(staff.hire(api, callsThenEchoes(sendEmail(address)), "send_email"), "Write");
        JsonNode card = api.awaitCard(waiting);
        var killed = new CountDownLatch(1);
        String agent = staff.hire(
                api,
                steps(Answer.call("find_agents", Map.of("query", "sales")).once(killed), Answer.say("Done.")),
                "find_agents");
        var runs = new ArrayList<>(
                IntStream.range(0, 20).mapToObj(_ -> api.start(agent, "Go")).toList());
        eventually(() -> staff.requestsOf(agent).size() == runs.size());

        try (var log = new CapturedLog()) {
            stack.kill(part);
            Instant end = Instant.now().plusSeconds(Integer.getInteger("outage." + name, 6));
            killed.countDown();
            eventually(this::partsDown, List.of(name)::equals);
            runs.addAll(meanwhile.apply(agent));
            Thread.sleep(Math.max(0, Duration.between(Instant.now(), end).toMillis()));
            stack.ensureRunning();
            Instant back = Instant.now();

            eventually(() -> api.send("GET", "/healthz", null).status() == 200);
            api.decide(card, "approve").ok();
            runs.add(waiting);
            assertThat(runs)
                    .allSatisfy(
                            run -> assertThat(api.awaitEnd(run).path("status").asString())
                                    .isEqualTo("completed"));
            assertThat(mailbox.acceptedFor(address)).hasSize(1);
            System.out.printf(
                    "Outage of %s: %d log lines, all work done %d s after its return%n",
                    name,
                    log.lines().size(),
                    Duration.between(back, Instant.now()).toSeconds());
            assertThat(log.lines()).hasSizeLessThanOrEqualTo(FEW_LINES);
        }
    }

    private List<String> partsDown() {
        return api.send("GET", "/healthz", null)
                .json()
                .path("parts")
                .propertyStream()
                .filter(part -> part.getValue().asString().equals("down"))
                .map(Map.Entry::getKey)
                .toList();
    }
}
