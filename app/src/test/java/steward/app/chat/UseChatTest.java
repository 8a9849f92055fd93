package steward.app.chat;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Staff.sendEmail;
import static steward.app.chat.Scripts.eachTurn;
import static steward.testkit.models.ModelStandIn.inTurn;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import steward.app.Api;
import steward.app.Staff;
import steward.app.TestSteward;
import steward.testkit.models.Answer;
import steward.testkit.models.Conversation;
import tools.jackson.databind.JsonNode;

/** {@code POST /chat} as the real client of the npm package {@code ai} takes it. */
@ParameterizedClass
@ValueSource(ints = {6, 7})
class UseChatTest {
    private static UseChat client;

    private final TestSteward steward = TestSteward.shared();
    private final Api api = steward.api;
    private final int version;

    UseChatTest(int version) {
        this.version = version;
    }

    @BeforeAll
    static void startNode() {
        client = new UseChat();
    }

    @AfterAll
    static void stopNode() {
        client.close();
    }

    private String chatWith(Function<Conversation, Answer> script, String... tools) {
        String agent = steward.hire(script, tools);
        client.open(version, api, agent);
        return agent;
    }

    @Test
    void aReplyHasItsCallsAndTextAndIsTheSameAfterAReload() {
        chatWith(
                eachTurn(
                        Answer.say("Looking.")
                                .andCall("find_agents", Map.of("query", "emails"))
                                .andCall("find_agents", "{broken"),
                        Answer.say("Ask the SDR.")),
                "find_agents");

        UseChat.State live = client.send("Who writes emails?").ready();
        UseChat.State stored = client.reload(api);

        for (UseChat.State state : List.of(live, stored)) {
            assertThat(state.messages()).hasSize(2);
            assertThat(state.texts()).containsExactly("Looking.", "Ask the SDR.");
            assertThat(state.values("tool-find_agents", "/state")).containsExactly("output-available", "output-error");
            assertThat(state.messages()
                            .getLast()
                            .at("/metadata/usage/outputTokens")
                            .asInt())
                    .isPositive();
        }
        assertThat(stored.messages())
                .extracting(Api::id)
                .isEqualTo(live.messages().stream().map(Api::id).toList());
        assertThat(client.run("resume").ready().messages()).isEqualTo(stored.messages());
    }

    @Test
    void approvingOneCallAndRejectingAnotherGoesOnInTheSameMessage() {
        String wanted = UUID.randomUUID() + "@example.com";
        String unwanted = UUID.randomUUID() + "@example.com";
        chatWith(
                eachTurn(
                        Answer.say("Sending.")
                                .andCall("send_email", Staff.email(wanted))
                                .andCall("send_email", Staff.email(unwanted)),
                        Answer.say("One went.")),
                "send_email");
        List<String> cards = client.send("Write to both").ready().values("tool-send_email", "/approval/id");
        assertThat(client.reload(api).values("tool-send_email", "/state"))
                .containsExactly("approval-requested", "approval-requested");

        client.run("decide", Map.of("id", cards.get(0), "approved", true));
        client.run("decide", Map.of("id", cards.get(1), "approved", false));

        for (UseChat.State state : List.of(client.awaitAnswer(), client.reload(api))) {
            assertThat(state.messages()).hasSize(2);
            assertThat(state.texts()).containsExactly("Sending.", "One went.");
            assertThat(state.values("tool-send_email", "/state")).containsExactly("output-available", "output-denied");
        }
        assertThat(steward.mailbox.accepted().toString()).contains(wanted).doesNotContain(unwanted);
    }

    @Test
    void aSpawnedAgentsProgressAndCardReachTheChat() {
        String child = steward.hire(eachTurn(sendEmail("child@example.com"), Answer.say("Sent.")), "send_email");
        chatWith(
                eachTurn(
                        Answer.call("spawn_agent", Map.of("agent", child, "task", "Write", "wait", true)),
                        Answer.say("It went.")),
                "spawn_agent");
        UseChat.State waiting = client.send("Have it sent").ready();
        assertThat(waiting.values("data-child", "/data/agent")).containsExactly(child);

        client.run(
                "decide",
                Map.of("id", waiting.values("tool-send_email", "/approval/id").getFirst(), "approved", true));

        UseChat.State done = client.awaitAnswer();
        assertThat(done.values("tool-send_email", "/output/status")).containsExactly("done");
        assertThat(done.values("data-child", "/data/status")).containsExactly("completed");
        assertThat(done.texts()).containsExactly("It went.");
    }

    @Test
    void theToDoListIsOnePartThatIsKeptUpToDate() {
        Function<String, Answer> list = status ->
                Answer.call("todo_write", Map.of("todos", List.of(Map.of("text", "Draft it", "status", status))));
        chatWith(eachTurn(list.apply("in_progress"), list.apply("completed"), Answer.say("Done.")), "todo_write");

        for (UseChat.State state : List.of(client.send("Go").ready(), client.reload(api))) {
            assertThat(state.values("data-todos", "/data/todos/0/status")).containsExactly("completed");
        }
    }

    @Test
    void aQuestionIsAnsweredAsAToolsOutput() {
        chatWith(
                Scripts.echoing(Answer.call(
                        "ask_user", Map.of("question", "Which day?", "choices", List.of("Monday", "Friday")))),
                "ask_user");
        JsonNode question =
                client.send("Book it").ready().parts("data-question").getFirst().path("data");
        assertThat(question.path("choices")).hasSize(2);

        client.run("answer", Map.of("toolCallId", question.path("toolCallId"), "output", "Friday"));

        assertThat(client.awaitAnswer().texts()).singleElement().asString().contains("Friday");
    }

    @Test
    void aDroppedStreamResumesInMidSentenceAndStopEndsTheModelCall() {
        String agent = chatWith(
                eachTurn(
                        Answer.call("find_agents", Map.of("query", "x")),
                        Answer.say("So far").signed().delivered(Answer.Delivery.STALLS)),
                "find_agents");
        String chat = client.sendUntil("Go", "So far").id();
        client.run("drop");
        client.reload(api);

        client.run("beginResume");
        UseChat.State resumed = client.awaitText("So far");
        assertThat(api.post("/chat/stop", Map.of("id", chat)).path("stopped").asBoolean())
                .isTrue();

        assertThat(resumed.values("reasoning", "/text")).containsExactly("Let me think.");
        UseChat.State stopped = client.run("finish").ready();
        assertThat(stopped.messages()).hasSize(2);
        assertThat(stopped.values("text", "/state")).containsExactly("done");
        assertThat(stopped.parts("tool-find_agents")).hasSize(1);
        assertThat(api.items("/runs?agent=" + agent).getFirst().path("status").asString())
                .isEqualTo("cancelled");
    }

    @Test
    void aRetriedModelCallDoesNotRepeatItsText() {
        chatWith(inTurn(
                Answer.say("Dear Ada,").delivered(Answer.Delivery.DROPS).after(Duration.ofMillis(100)),
                Answer.say("Dear Ada, thank you.")));

        assertThat(client.send("Write").ready().texts()).containsExactly("Dear Ada, thank you.");
    }

    @Test
    void aRetryWithOtherWordsTakesTheFirstOnesBack() {
        chatWith(inTurn(
                Answer.say("Hello Ada").delivered(Answer.Delivery.DROPS).after(Duration.ofMillis(100)),
                Answer.say("Dear Ada")));

        UseChat.State state = client.send("Write").ready();

        assertThat(state.texts()).isEqualTo(version == 7 ? List.of("Dear Ada") : List.of("Hello Ada", "Dear Ada"));
        assertThat(state.values("text", "/providerMetadata/steward/retracted"))
                .isEqualTo(version == 7 ? List.of("") : List.of("true", ""));
        assertThat(client.reload(api).texts()).containsExactly("Dear Ada");
    }

    @Test
    void regeneratingAndEditingReplaceWhatWasThere() {
        String agent = chatWith(inTurn(Answer.say("First."), Answer.say("Second."), Answer.say("Third.")));
        String message = Api.id(client.send("Old words").messages().getFirst());

        assertThat(client.run("regenerate").ready().texts()).containsExactly("Second.");
        client.run("send", Map.of("message", Map.of("text", "New words", "messageId", message)))
                .ready();

        assertThat(client.reload(api).messages())
                .extracting(each -> each.findValuesAsString("text"))
                .containsExactly(List.of("New words"), List.of("Third."));
        assertThat(steward.staff.requestsOf(agent).getLast().replies()).isEmpty();
    }

    @Test
    void aFailedRunIsAnErrorThatSaysWhy() {
        chatWith(_ -> Answer.call("no_such_tool", Map.of()));

        assertThat(client.send("Go").json().path("error").asString()).contains("3 errors in a row");
        assertThat(client.reload(api)
                        .messages()
                        .getLast()
                        .at("/metadata/status")
                        .asString())
                .isEqualTo("failed");
    }
}
