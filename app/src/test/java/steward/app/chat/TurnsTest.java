package steward.app.chat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.eventually;
import static steward.app.chat.Scripts.eachTurn;
import static steward.app.chat.Scripts.echoing;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import steward.app.Api;
import steward.app.Staff;
import steward.app.TestSteward;
import steward.dispatch.work.Outbox;
import steward.domain.RunId;
import steward.testkit.models.Answer;
import steward.testkit.models.Conversation;
import steward.testkit.models.Fault;
import steward.testkit.models.ModelStandIn;

class TurnsTest {
    private final TestSteward steward = TestSteward.shared();
    private final Staff staff = steward.staff;
    private final Api api = steward.api;

    @Test
    void theStreamIsFramedAsTheProtocolSaysAndEitherIdNamesTheChat() {
        Talk talk = Talk.with(api, steward.hire(asked -> Answer.say("Turn " + (asked.step() + 1))));

        Talk.Heard heard = talk.say("Hi");

        assertThat(Stream.of(
                                "Content-Type",
                                "Cache-Control",
                                "X-Vercel-AI-UI-Message-Stream",
                                "X-Accel-Buffering",
                                "X-Chat-Id")
                        .map(heard::header))
                .containsExactly("text/event-stream", "no-cache", "v1", "no", talk.id());
        assertThat(new Talk(api, heard.header("X-Thread-Id"), talk.fields())
                        .say("Again")
                        .text())
                .isEqualTo("Turn 2");
        assertThat(talk.resume().response.statusCode()).isEqualTo(204);
    }

    @Test
    void aMessageSentManyTimesAtOnceIsAnsweredOnce() {
        String agent = steward.hire(_ -> Answer.say("Once."));
        Talk talk = Talk.with(api, agent);
        Map<String, Object> body = talk.body("m1", List.of(Talk.text("Hi")));

        assertThat(IntStream.range(0, 4)
                        .parallel()
                        .mapToObj(_ -> talk.post(body).toTheEnd().text()))
                .containsOnly("Once.");
        assertThat(staff.requestsOf(agent)).hasSize(1);
        assertThat(api.send("POST", "/chat", talk.body("m1", List.of(Talk.text("Other"))))
                        .refused(409))
                .contains("new id");
    }

    @Test
    void makeItShorterWithACardPendingGetsAReplyAndTheCardsOutcomeComesAsANewMessage() {
        String agent = steward.hire(
                asked -> asked.last() instanceof Conversation.ToolResult
                        ? Answer.say("It was sent.")
                        : asked.last().text().equals("Make it shorter")
                                ? Answer.say("Shorter.")
                                : asked.step() == 0 ? Staff.sendEmail("pending@example.com") : Answer.say("Yes."),
                "send_email");
        Talk talk = Talk.with(api, agent);
        String card = talk.say("Email them")
                .values("tool-approval-request", "/approvalId")
                .getFirst();

        assertThat(talk.say("Make it shorter").text()).isEqualTo("Shorter.");
        assertThat(staff.requestsOf(agent).getLast().results())
                .singleElement()
                .extracting(Conversation.ToolResult::text)
                .asString()
                .startsWith("Awaiting approval");
        api.post("/approvals/" + card + "/decision", Map.of("decision", "approve"));

        assertThat(eventually(talk::history, history -> history.size() == 5))
                .containsExactly("Email them", "", "Make it shorter", "Shorter.", "It was sent.");
        assertThat(staff.requestsOf(agent).getLast().said().toString()).doesNotContain("Make it shorter");
        talk.say("Did it go?");
        assertThat(staff.requestsOf(agent).getLast().body().toString())
                .contains("It was sent.")
                .doesNotContain("Awaiting approval");
    }

    @Test
    void aReplyThatWasCutOffIsShownOnlyAsItWasGivenAgain() {
        Talk direct = Talk.with(
                api,
                staff.hire(
                        api,
                        ModelStandIn.inTurn(
                                Answer.say("Far too lo").stopping(Answer.Stop.OUTPUT_CAP), Answer.say("Short."))));

        direct.say("Write");

        assertThat(direct.history()).containsExactly("Write", "Short.");
    }

    @Test
    void whatIsWrittenAfterAQuestionIsItsAnswer() {
        String agent = steward.hire(
                echoing(Answer.say("One thing.").andCall("ask_user", Map.of("question", "Which day?"))), "ask_user");
        Talk talk = Talk.with(api, agent);
        talk.say("Book it");

        String answer = talk.say("Friday, please").text();

        assertThat(answer).startsWith("{\"status\":\"answered\"").contains("Friday, please");
        assertThat(talk.history()).containsExactly("Book it", "One thing.", "Friday, please", answer);
        assertThat(api.items("/runs?agent=" + agent)).hasSize(1);
    }

    @Test
    void aTurnThatEndedWhileItsClientWasAwayIsResumedOnce() {
        Talk talk = Talk.with(
                api, steward.hire(eachTurn(Staff.sendEmail("away@example.com"), Answer.say("Sent.")), "send_email"));
        Talk.Heard first = talk.say("Email them");
        api.decide(api.awaitCard(first.header("X-Run-Id")), "approve").ok();
        api.awaitEnd(first.header("X-Run-Id"));

        assertThat(talk.resume().toTheEnd().text()).isEqualTo("Sent.");
        assertThat(talk.resume().response.statusCode()).isEqualTo(204);
    }

    @Test
    void stopAbortsTheModelOfTheWholeTreeAndALateStopSparesTheNextTurn() {
        var never = new CountDownLatch(1);
        String child = steward.hire(_ -> Answer.say("Late.").once(never));
        Talk talk = Talk.with(
                api,
                steward.hire(
                        _ -> Answer.call("spawn_agent", Map.of("agent", child, "task", "Think", "wait", true)),
                        "spawn_agent"));
        Talk.Heard first = talk.begin("Go").until("start");
        eventually(() -> staff.requestsOf(child).size() == 1);
        var stopFirst = Map.of(
                "id",
                talk.id(),
                "message_id",
                first.values("start", "/messageId").getFirst());

        assertThat(api.post("/chat/stop", stopFirst).path("stopped").asBoolean())
                .isTrue();

        assertThat(first.toTheEnd().chunks("abort")).hasSize(1);
        eventually(() -> staff.model.aborted().containsAll(staff.requestsOf(child)));
        talk.begin("Again");
        assertThat(api.post("/chat/stop", stopFirst).path("stopped").asBoolean())
                .isFalse();
        assertThat(api.send("POST", "/chat/stop", null, "X-Chat-Id", talk.id())
                        .ok()
                        .path("stopped")
                        .asBoolean())
                .isTrue();
    }

    @Test
    void aClientThatNamesItsReplyGetsItAgainThoughItWasSentToTheEnd() {
        Talk talk = Talk.with(api, steward.hire(_ -> Answer.say("Whole.")));
        String reply = talk.say("Hi").values("start", "/messageId").getFirst();

        Talk.Heard again = talk.resume(reply).toTheEnd();

        assertThat(again.text()).isEqualTo("Whole.");
        assertThat(again.values("start", "/messageId")).containsExactly(reply);
    }

    @Test
    void aWrittenFileIsAPartOfTheReply() {
        Talk talk = Talk.with(
                api,
                steward.hire(
                        eachTurn(
                                Answer.call("write_file", Map.of("name", "plan.txt", "text", "Bake.")),
                                Answer.say("Here.")),
                        "write_file"));

        Talk.Heard heard = talk.say("Plan");

        String url = "/api/v1/files/"
                + heard.values("tool-output-available", "/output/id").getFirst() + "/content";
        assertThat(heard.values("file", "/url")).containsExactly(url);
        assertThat(heard.values("file", "/mediaType")).containsExactly("text/plain");
        assertThat(api.items("/chats/" + talk.id() + "/messages").getLast().findValuesAsString("url"))
                .containsExactly(url);
    }

    @Test
    void aChildThatOutlastsItsParentPostsItsResultAndFileIntoTheChat() {
        Api own = steward.newWorkspace();
        var release = new CountDownLatch(1);
        Talk talk = outlastedBy(
                staff.hire(
                        own,
                        eachTurn(
                                Answer.call("write_file", Map.of("name", "late.md", "text", "Late."))
                                        .once(release),
                                Answer.say("Better late.")),
                        "write_file"),
                own);

        release.countDown();

        assertThat(eventually(talk::history, history -> history.size() == 3).getLast())
                .contains("A late result", "Better late.");
        assertThat(own.items("/chats/" + talk.id() + "/messages").getLast().findValuesAsString("filename"))
                .containsExactly("late.md");
        assertThat(own.items("/notices")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"POST, /chat/stop", "DELETE, /chats/%s"})
    void stopAndDeleteReachAChildThatOutlastedItsParent(String method, String path) {
        Api own = steward.newWorkspace();
        String child = staff.hire(own, _ -> Answer.say("Never.").once(new CountDownLatch(1)));
        Talk talk = outlastedBy(child, own);

        own.send(method, path.formatted(talk.id()), null, "X-Chat-Id", talk.id())
                .ok();

        assertThat(own.items("/runs?status=cancelled&agent=" + child)).hasSize(1);
    }

    private Talk outlastedBy(String child, Api own) {
        Talk talk = Talk.with(
                own,
                staff.hire(
                        own,
                        eachTurn(
                                Answer.call("spawn_agent", Map.of("agent", child, "task", "Think", "wait", true)),
                                Answer.say("No word yet.")),
                        "spawn_agent"));
        Talk.Heard heard = talk.begin("Go");
        own.awaitStatus("/runs/" + heard.header("X-Run-Id"), "waiting");
        Sql.update(steward, own, "update steps set at = at - interval '9 minutes'");
        Sql.in(steward, own, _ -> {
            steward.bean(Outbox.class).wake(new RunId(UUID.fromString(heard.header("X-Run-Id"))));
            return true;
        });
        assertThat(heard.toTheEnd().text()).isEqualTo("No word yet.");
        return talk;
    }

    @Test
    void documentsImagesAndVoiceNotesReachTheModelAndLaterTurns() throws IOException {
        var png = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(4, 4, BufferedImage.TYPE_INT_RGB), "png", png);
        String agent = steward.hire(_ -> Answer.say("Noted."));
        Talk talk = Talk.with(api, agent);

        talk.post(talk.body(
                        "m1",
                        List.of(
                                file("prices.txt", "text/plain", "Honey costs 9 euros"),
                                file("note.ogg", "audio/ogg", "OggSCall the baker"),
                                file("hive.png", "image/png", png.toString(ISO_8859_1)))))
                .toTheEnd();
        talk.say("What did I send?");

        assertThat(staff.requestsOf(agent))
                .hasSize(2)
                .allSatisfy(asked -> assertThat(asked.body().toString())
                        .contains("Honey costs 9 euros", "Call the baker", "\"image_url\""));
        assertThat(api.items("/chats/" + talk.id() + "/messages").getFirst().findValuesAsString("filename"))
                .containsExactly("prices.txt", "note.ogg", "hive.png");
    }

    @Test
    void aTurnWithoutAModelSaysSoAndGoesOnByItself() {
        var down = new AtomicBoolean(true);
        Api own = steward.newWorkspace();
        Talk talk = Talk.with(
                own,
                staff.hire(
                        own,
                        Map.of("model", "openai/flaky"),
                        _ -> down.get()
                                ? Answer.fail(new Fault.RateLimited(Duration.ofSeconds(0)))
                                : Answer.say("Back.")));
        Talk.Heard heard = talk.begin("Hi").until("data-progress");

        down.set(false);

        assertThat(heard.toTheEnd().text()).isEqualTo("Back.");
        assertThat(heard.values("data-progress", "/data/text"))
                .singleElement()
                .asString()
                .startsWith("No model can answer");
    }

    @Test
    void aBadMessageIsRefusedByFieldAndLeavesNoChat() {
        Talk talk = Talk.with(api, "copywriter");
        Map<Object, String> refusals = Map.of(
                Map.of("id", talk.id()), "messages:",
                talk.body("m", List.of(Talk.text(" "))), "text:",
                talk.body("m", List.of(Talk.text("a\0b"))), "text:",
                talk.body("m", List.of(Talk.text("a".repeat(1_000_001)))), "text:",
                talk.body("two words", List.of(Talk.text("Hi"))), "message id:",
                talk.body("m", List.of(Map.of("type", "file", "url", "data:text/plain;base64,***"))), "url:",
                talk.body("m", List.of(file("empty.txt", "text/plain", ""))), "file:",
                new Talk(api, talk.id(), Map.of("agent", "nobody")).body("m", List.of(Talk.text("Hi"))), "agent:");

        refusals.forEach((body, field) ->
                assertThat(api.send("POST", "/chat", body).refused(422)).startsWith(field));
        api.send("GET", "/chats/" + talk.id(), null).refused(404);
    }

    @ParameterizedTest
    @CsvSource({"POST, /chat", "POST, /chat/stop", "GET, /chat/any/stream"})
    void everyRouteNeedsAToken(String method, String path) {
        api.as("unknown").send(method, path, null).refused(401);
    }

    private static Map<String, String> file(String name, String type, String content) {
        return Talk.file(name, type, content.getBytes(ISO_8859_1));
    }
}
