package steward.app.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.eventually;
import static steward.app.Api.id;
import static steward.app.Staff.callsThenEchoes;
import static steward.app.Staff.email;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import steward.app.Api;
import steward.app.TestSteward;
import steward.testkit.models.Answer;
import steward.testkit.models.Conversation;
import steward.testkit.models.ModelStandIn;
import tools.jackson.databind.JsonNode;

class RunsTest {
    private final TestSteward steward = TestSteward.shared();
    private final Api api = steward.api;

    @Test
    void aRunCallsItsToolsAndAnswers() {
        String agent = steward.hire(
                callsThenEchoes(Answer.call("find_agents", Map.of("query", "write outreach emails"))
                        .using(100, 20)),
                "find_agents");

        JsonNode run = api.run(agent, "Who writes to prospects?");

        assertThat(run.path("status").asString()).isEqualTo("completed");
        assertThat(run.path("output").asString()).startsWith("[{\"agent\":\"sdr\"");
        assertThat(run.at("/usage/input_tokens").asLong()).isGreaterThan(100);
        assertThat(api.items("/runs/" + id(run) + "/steps"))
                .extracting(step -> step.path("kind").asString())
                .containsExactly("model", "tool", "model");
    }

    @Test
    void waitGives200OnceEndedAnd202Before() {
        var release = new CountDownLatch(1);
        String agent = steward.hire(_ -> Answer.say("Done.").once(release));
        var body = Map.of("agent", agent, "input", "Go");

        assertThat(api.send("POST", "/runs?wait=1", body).status()).isEqualTo(202);
        release.countDown();
        assertThat(api.send("POST", "/runs?wait=60", body).status()).isEqualTo(200);
    }

    @Test
    void aRepeatedRequestStartsOneRun() {
        String agent = steward.hire(_ -> Answer.say("Done."));
        var body = Map.of("agent", agent, "input", "Go");

        List<String> ids = IntStream.range(0, 6)
                .parallel()
                .mapToObj(_ -> id(api.send("POST", "/runs?wait=60", body, "Idempotency-Key", agent)
                        .ok()))
                .toList();

        assertThat(Set.copyOf(ids)).hasSize(1);
        assertThat(steward.staff.requestsOf(agent)).hasSize(1);
        assertThat(api.send("POST", "/runs", Map.of("agent", agent, "input", "Other"), "Idempotency-Key", agent)
                        .refused(422))
                .contains("different request");
    }

    @Test
    void thePromptAndToolsStayTheSameThroughARunEvenIfTheAgentIsEdited() {
        String agent = steward.hire(
                callsThenEchoes(Answer.call(
                        "ask_user", Map.of("question", "Which day?", "choices", List.of("Monday", "Friday")))),
                "ask_user");
        String run = api.start(agent, "Book it");
        JsonNode question =
                api.awaitItems("/questions?status=pending&run_id=" + run, 1).getFirst();
        assertThat(question.path("choices").toString()).isEqualTo("[\"Monday\",\"Friday\"]");

        api.send(
                        "PUT",
                        "/agents/" + agent,
                        Map.of("name", "Agent", "role_id", "specialist", "prompt", "Something else."))
                .ok();
        api.post("/questions/" + id(question) + "/answer", Map.of("answer", "Friday"));

        assertThat(api.awaitEnd(run).path("output").asString()).contains("Friday");
        assertThat(steward.staff.requestsOf(agent))
                .hasSize(2)
                .extracting(asked -> asked.system() + asked.body().path("tools"))
                .containsOnly(steward.staff.requestsOf(agent).getFirst().system()
                        + steward.staff.requestsOf(agent).getFirst().body().path("tools"));
    }

    @Test
    void brokenJsonRunsNoToolAndTheModelIsTold() {
        String agent = steward.hire(callsThenEchoes(Answer.call("send_email", "{invalid: json}")), "send_email");

        JsonNode run = api.run(agent, "Write");

        assertThat(run.path("output").asString()).contains("not valid JSON");
        assertThat(api.items("/approvals?run_id=" + id(run))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"send_email", "decide_approval", "no_such_tool"})
    void aToolThatWasNotGrantedDoesNotRun(String tool) {
        String agent = steward.hire(callsThenEchoes(Answer.call(tool, email("a@example.com"))), "find_agents");

        JsonNode run = api.run(agent, "Write");

        assertThat(run.path("output").asString()).containsAnyOf("no tool named", "only by a person");
        assertThat(api.items("/approvals?run_id=" + id(run))).isEmpty();
    }

    @Test
    void moreToolsAreFoundAndCalledUnderTheSameGate() {
        String agent = steward.staff.hire(
                api,
                Map.of("more_tools", List.of("send_*")),
                callsThenEchoes(
                        Answer.call("find_tools", Map.of("query", "email")),
                        Answer.call(
                                "call_tool", Map.of("name", "send_email", "arguments", email("found@example.com")))));

        String run = api.start(agent, "Write");

        assertThat(api.awaitCard(run).path("operation").asString()).isEqualTo("send_email");
        Conversation asked = steward.staff.requestsOf(agent).getLast();
        assertThat(asked.tools()).doesNotContain("send_email");
        assertThat(asked.last().text()).contains("\"name\":\"send_email\"");
    }

    @ParameterizedTest
    @CsvSource({"find_agents, query", "wait_for_agents, coordination_id"})
    void anIdenticalCallForEverIsStopped(String tool, String argument) {
        String agent = steward.hire(_ -> Answer.call(tool, Map.of(argument, "anyone")), tool);

        assertFails(api.run(agent, "Loop"), "repeated an identical call");
        assertThat(steward.staff.requestsOf(agent)).hasSize(4);
    }

    @Test
    void threeErrorsInARowStopARun() {
        String agent = steward.hire(asked -> Answer.call("find_agents", Map.of("wrong", asked.step())), "find_agents");

        assertFails(api.run(agent, "Fumble"), "3 errors in a row");
    }

    @Test
    void maxStepsStopsARunAndItDoesNotClaimSuccess() {
        String agent = steward.staff.hire(
                api,
                Map.of("tools", List.of("find_agents"), "max_steps", 3),
                asked -> Answer.call("find_agents", Map.of("query", "step " + asked.step())));

        assertFails(api.run(agent, "Wander"), "max_steps (3)");
        assertThat(steward.staff.requestsOf(agent)).hasSize(3);
    }

    @Test
    void aCutOffOrEmptyReplyIsNotAnAnswer() {
        String agent = steward.hire(ModelStandIn.inTurn(
                Answer.say("Half a sen").stopping(Answer.Stop.OUTPUT_CAP), Answer.say(""), Answer.say("Whole.")));

        assertThat(api.run(agent, "Write").path("output").asString()).isEqualTo("Whole.");
    }

    @Test
    void cancellingAbortsTheModelCallAndChargesItInFull() {
        String agent = steward.hire(_ -> Answer.say("Too late.").once(new CountDownLatch(1)));
        String run = api.start(agent, "Think");
        eventually(() -> steward.staff.requestsOf(agent).size() == 1);

        JsonNode cancelled = api.post("/runs/" + run + "/cancel", null);

        assertThat(cancelled.path("status").asString()).isEqualTo("cancelled");
        assertThat(cancelled.at("/usage/total_tokens").asLong())
                .isGreaterThan(steward.staff.requestsOf(agent).getFirst().outputCap());
        eventually(() -> steward.staff.model.aborted().containsAll(steward.staff.requestsOf(agent)));
        assertThat(steward.staff.requestsOf(agent)).hasSize(1);
    }

    @Test
    void pausingTheWorkspaceHoldsItsWorkUntilItIsResumed() {
        Api other = steward.newWorkspace();
        var release = new CountDownLatch(1);
        String agent = steward.staff.hire(other, _ -> Answer.say("Done.").once(release));
        String underWay = other.start(agent, "First");
        eventually(() -> steward.staff.requestsOf(agent).size() == 1);

        other.post("/workspace/pause", null);
        String late = other.start(agent, "Second");
        other.awaitStatus("/runs/" + underWay, "waiting");
        other.awaitStatus("/runs/" + late, "waiting");
        assertThat(steward.staff.requestsOf(agent)).hasSize(1);

        release.countDown();
        other.post("/workspace/resume", null);
        other.awaitStatus("/runs/" + underWay, "completed");
        other.awaitStatus("/runs/" + late, "completed");
    }

    @Test
    void withNoModelSetARunFailsAtOnceAndNamesTheSetting() {
        try (var bare = TestSteward.start(Map.of("AGENT_MODEL", "", "SMTP_URL", "", "MAIL_FROM", ""))) {
            assertFails(bare.api.run("copywriter", "Write a headline"), "AGENT_MODEL");
            assertThat(bare.api
                            .post("/missions", Map.of("goal", "Grow"))
                            .path("lacks")
                            .toString())
                    .contains("AGENT_MODEL", "SMTP_URL", "No search");
        }
    }

    private static void assertFails(JsonNode run, String reason) {
        assertThat(run.path("status").asString()).isEqualTo("failed");
        assertThat(run.path("error").asString()).contains(reason);
        assertThat(run.path("output").isNull()).isTrue();
    }
}
