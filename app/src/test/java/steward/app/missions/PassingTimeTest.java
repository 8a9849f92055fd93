package steward.app.missions;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.eventually;
import static steward.app.Api.id;
import static steward.app.Staff.callsThenEchoes;
import static steward.app.Staff.sendEmail;
import static steward.app.Staff.steps;
import static steward.app.Staff.task;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import steward.app.Api;
import steward.app.TestSteward;
import steward.app.guards.Histories;
import steward.dispatch.Json;
import steward.testkit.models.Answer;
import steward.testkit.models.Conversation;
import steward.testkit.models.Fault;
import tools.jackson.databind.JsonNode;

/** Days go by on Temporal's time-skipping server. */
class PassingTimeTest {
    private static TestSteward steward;
    private static Api api;
    private final String to = UUID.randomUUID() + "@example.com";

    @BeforeAll
    static void start() {
        steward = TestSteward.skippingTime();
        api = steward.api;
    }

    @AfterAll
    static void stop() {
        steward.close();
    }

    private static void awaitPhase(String path, String phase) {
        eventually(() -> api.get(path + "/status").path("phase").asString().equals(phase));
    }

    @Test
    void aMissionWorksAndReportsOnEachOfItsFourteenDays() {
        String lead = steward.hire(asked -> asked.step() == 0
                ? Answer.call("set_plan", Map.of("plan", "Keep going."))
                : Answer.say("Notes of " + asked.task().lines().findFirst().orElseThrow()));
        String path = "/missions/" + id(api.post("/missions", Map.of("goal", "Grow", "lead", lead)));

        for (int day = 1; day <= 14; day++) {
            assertThat(api.awaitItems(path + "/reports", day)
                            .getFirst()
                            .path("text")
                            .asString())
                    .startsWith("Mission report, day " + day + " of 14");
            awaitPhase(path, "sleeping");
            assertThat(steward.staff.requestsOf(lead)).hasSize(2 * day);
            steward.skip(Duration.ofDays(1));
        }

        assertThat(api.awaitStatus(path, "completed").path("ending").asString()).isEqualTo("out_of_time");
        assertThat(api.items(path + "/reports"))
                .hasSize(15)
                .first()
                .extracting(report -> report.path("kind").asString())
                .isEqualTo("final");
        assertThat(steward.staff.requestsOf(lead))
                .hasSize(28)
                .last()
                .extracting(Conversation::task)
                .asString()
                .contains("Keep going.", "Cycle 13: ");
        Histories.record(
                "mission-sleeps-and-continues-as-new", steward.temporal(), path.replace("/missions/", "mission-"));
    }

    @Test
    void aWaitingCardHoldsUpNeitherTheReportNorTheNextCycleAndStillWorksDaysLater() {
        String lead = steward.hire(
                asked -> asked.step() == 0 && asked.task().contains("cycle 1,") ? sendEmail(to) : Answer.say("Done."),
                "send_email");
        String id = id(api.post("/missions", Map.of("goal", "Grow", "lead", lead)));
        String path = "/missions/" + id;
        JsonNode card = api.awaitItems("/approvals?mission_id=" + id, 1).getFirst();
        awaitPhase("/approvals/" + id(card), "pending");

        for (int day = 2; day <= 4; day++) {
            steward.skip(Duration.ofDays(1));
            api.awaitItems(path + "/reports", day);
            awaitPhase(path, "sleeping");
        }
        assertThat(api.items(path + "/reports").getLast().path("text").asString())
                .contains("still at work", "Waiting for your decision: 1");
        api.decide(card, "approve").ok();

        assertThat(api.awaitItems(path + "/reports", 5).getFirst().path("text").asString())
                .contains("cycle 1", "send_email: 1 done");
        assertThat(steward.mailbox.acceptedFor(to)).hasSize(1);
        api.post(path + "/cancel", null);
    }

    @Test
    void cyclesDoNotPileUpWhileNoModelAnswers() {
        String lead = steward.staff.hire(
                api, Map.of("model", "openai/spent"), _ -> Answer.fail(new Fault.RateLimited(Duration.ofDays(5))));
        Api own = steward.newWorkspace();
        own.post("/agents", api.get("/agents/" + lead));
        String id = id(own.post("/missions", Map.of("goal", "Grow", "lead", lead, "cadence", "PT1H")));
        own.awaitItems("/runs?status=waiting", 1);

        for (int hour = 0; hour < 3; hour++) {
            steward.skip(Duration.ofHours(1));
            Instant now = steward.bean(Clock.class).instant();
            eventually(
                    () -> own.get("/missions/" + id + "/status"),
                    status -> status.path("phase").asString().equals("stalled")
                            && Instant.parse(status.path("next_wake_up").asString())
                                    .isAfter(now));
        }

        assertThat(own.items("/runs")).hasSize(1);
        assertThat(own.items("/missions/" + id + "/reports")).hasSize(1);
        own.post("/missions/" + id + "/cancel", null);
    }

    @Test
    void anEmailThatNobodyApprovesIsNeverSent() {
        String run = api.start(steward.hire(callsThenEchoes(sendEmail(to)), "send_email"), "Write");
        JsonNode card = api.awaitCard(run);
        awaitPhase("/approvals/" + id(card), "pending");

        steward.skip(Duration.ofDays(7).plusMinutes(1));

        assertThat(api.awaitEnd(run).path("output").asString()).contains("counts as rejected");
        assertThat(api.decide(card, "approve").refused(409)).contains("expired");
        assertThat(steward.mailbox.accepted())
                .noneMatch(mail -> mail.recipients().contains(to));
        Histories.record("approval-expires", steward.temporal(), "approval-" + id(card));
    }

    @Test
    void aWaitEndsAfterEightMinutesNotCountingTimeWithAPerson() {
        String writer = steward.hire(steps(sendEmail(to), Answer.say("mail went")), "send_email");
        String stuck = steward.hire(_ -> Answer.fail(new Fault.RateLimited(Duration.ofDays(2))));
        steward.api
                .send(
                        "PUT",
                        "/agents/" + stuck,
                        Map.of("name", "Stuck", "role_id", "specialist", "prompt", "Wait.", "model", "openai/limited"))
                .ok();
        String lead = steward.hire(
                callsThenEchoes(
                        Answer.call("spawn_agent", task(writer, "Write")).andCall("spawn_agent", task(stuck, "Think")),
                        Answer.call("wait_for_agents", Map.of())),
                "spawn_agent",
                "wait_for_agents");
        String run = api.start(lead, "Go");
        JsonNode card =
                api.awaitCard(id(api.awaitItems("/runs?agent=" + writer, 1).getFirst()));
        awaitPhase("/approvals/" + id(card), "pending");
        awaitPhase("/runs/" + run, "waiting");

        steward.skip(Duration.ofHours(5));
        api.decide(card, "approve").ok();
        api.awaitItems("/runs?status=completed&agent=" + writer, 1);
        eventually(
                () -> api.get("/runs/" + run + "/status"),
                status -> status.path("next_wake_up").isString());
        steward.skip(Duration.ofMinutes(7));
        assertThat(api.get("/runs/" + run).path("ended").asBoolean()).isFalse();
        steward.skip(Duration.ofMinutes(1));

        JsonNode results = Json.MAPPER.readTree(api.awaitEnd(run).path("output").asString());
        assertThat(results.at("/finished/0/output").asString()).isEqualTo("mail went");
        assertThat(results.at("/unfinished/0/waiting_on").asString()).isEqualTo("a model");
        assertThat(api.items("/notices"))
                .filteredOn(notice -> notice.path("title").asString().contains("waiting for a model"))
                .hasSize(1);
        steward.staff.script(stuck, _ -> Answer.say("better late"));
        steward.skip(Duration.ofDays(2));
        eventually(
                () -> api.items("/notices").getFirst().path("text").asString().contains("better late"));
        Histories.record("run-spawns-and-its-wait-times-out", steward.temporal(), "run-" + run);
        Histories.record(
                "notice-is-delivered",
                steward.temporal(),
                "notice-" + id(api.items("/notices").getFirst()));
    }
}
