package steward.app.openai;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static steward.app.Api.eventually;
import static steward.app.Staff.callsThenEchoes;
import static steward.app.Staff.sendEmail;
import static steward.app.Staff.steps;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.AudioContent;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.exception.AuthenticationException;
import dev.langchain4j.exception.ModelNotFoundException;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiModelCatalog;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.langchain4j.model.output.FinishReason;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import steward.app.Api;
import steward.app.TestSteward;
import steward.app.people.Colleague;
import steward.dispatch.Json;
import steward.dispatch.db.Database;
import steward.domain.WorkspaceId;
import steward.testkit.models.Answer;
import steward.testkit.models.Conversation;
import steward.testkit.models.Image;
import steward.testkit.models.Recording;
import tools.jackson.databind.JsonNode;

/** Through langchain4j's OpenAI client, except where the bytes themselves matter. */
class OpenAiDoorTest {
    private final TestSteward steward = TestSteward.shared();
    private final Api api = steward.api;
    private final String url = "http://127.0.0.1:" + api.port() + "/v1";
    private final List<String> pieces = new CopyOnWriteArrayList<>();

    @AutoClose
    private final HttpClient http = HttpClient.newHttpClient();

    @Test
    void eachAgentOfTheWorkspaceIsAModel() {
        String elsewhere = steward.hire(_ -> Answer.say("Hi"));

        var models = OpenAiModelCatalog.builder()
                .baseUrl(url)
                .apiKey(steward.newWorkspace().token())
                .build()
                .listModels();

        assertThat(models)
                .extracting(model -> model.name())
                .contains("atlas", "copywriter")
                .doesNotContain(elsewhere);
    }

    @Test
    void theAgentSeesTheClientsHistoryAndImagesButKeepsItsOwnPrompt() {
        String agent = steward.hire(_ -> Answer.say("Rye, 4 €.").using(70, 5));
        String photo = Base64.getEncoder().encodeToString(Image.noise("png", 20, 20));

        ChatResponse response = client(agent, api.token())
                .chat(
                        SystemMessage.from("Answer tersely."),
                        UserMessage.from(TextContent.from("What is this?"), ImageContent.from(photo, "image/png")),
                        AiMessage.from("A loaf."),
                        UserMessage.from("Which, and how much?"));

        assertThat(response.aiMessage().text()).isEqualTo("Rye, 4 €.");
        assertThat(response.finishReason()).isEqualTo(FinishReason.STOP);
        assertThat(response.tokenUsage().totalTokenCount()).isEqualTo(75);
        Conversation asked = steward.staff.requestsOf(agent).getFirst();
        assertThat(asked.entries().stream().map(Conversation.Entry::text).collect(joining("\n")))
                .containsSubsequence("What is this?", "A loaf.", "Which, and how much?", "Answer tersely.");
        assertThat(asked.system()).doesNotContain("Answer tersely.");
        assertThat(asked.images()).extracting(Image::base64).containsExactly(photo);
    }

    @Test
    void anOldVoiceNoteStaysInTheHistoryAndIsNoNewOrder() {
        String agent = steward.hire(_ -> Answer.say("Ordered."));
        OpenAiChatModel client = client(agent, api.token());
        var order = UserMessage.from(
                AudioContent.from(Base64.getEncoder().encodeToString(Recording.of("Order flour.")), "audio/ogg"));

        client.chat(order, client.chat(order).aiMessage(), UserMessage.from("Thanks"));

        Conversation asked = steward.staff.requestsOf(agent).getLast();
        assertThat(asked.task()).contains("Order flour.");
        assertThat(asked.last().text()).isEqualTo("Thanks");
    }

    @Test
    void aReplyStreamsWithoutTheAgentsOwnToolCalls() {
        String agent = steward.hire(
                steps(
                        Answer.call("list_files", Map.of()).using(10, 1),
                        Answer.say("Größe: 4 😀").using(20, 2)),
                "list_files");

        ChatResponse response = stream(agent, UserMessage.from("Go")).join();

        assertThat(String.join("", pieces)).isEqualTo("Größe: 4 😀");
        assertThat(response.aiMessage().hasToolExecutionRequests()).isFalse();
        assertThat(response.tokenUsage().totalTokenCount()).isEqualTo(33);
    }

    @Test
    void aHandOverIsFollowedAndTheSpecialistsFileIsNamed() {
        Api own = steward.newWorkspace();
        String writer = steward.staff.hire(
                own,
                steps(Answer.call("write_file", Map.of("name", "plan.md", "text", "Bake.")), Answer.say("Done.")),
                "write_file");
        String door = steward.staff.hire(own, _ -> Answer.call("hand_over", Map.of("agent", writer)), "hand_over");

        String reply = client(door, own.token()).chat("Plan");

        assertThat(reply)
                .startsWith("Done.")
                .contains("steward files " + Api.id(own.items("/files").getFirst()));
    }

    @Test
    void aPendingApprovalIsSaidAndNothingIsSentUntilItIsDecided() {
        String agent = steward.hire(callsThenEchoes(sendEmail("front-end@example.com")), "send_email");

        String reply =
                stream(agent, UserMessage.from("Mail them")).join().aiMessage().text();

        String run = Api.id(api.items("/runs?agent=" + agent).getFirst());
        JsonNode card = api.awaitCard(run);
        assertThat(reply)
                .contains(
                        "needs approval",
                        "front-end@example.com",
                        "steward approve " + Api.id(card),
                        "steward runs " + run);
        assertThat(steward.mailbox.acceptedFor("front-end@example.com")).isEmpty();
        api.decide(card, "approve").ok();
        api.awaitEnd(run);
        assertThat(steward.mailbox.acceptedFor("front-end@example.com")).hasSize(1);
    }

    @Test
    void theNextMessageAnswersAQuestionAndTheSameRunGoesOn() {
        String agent =
                steward.hire(callsThenEchoes(Answer.call("ask_user", Map.of("question", "Which colour?"))), "ask_user");
        OpenAiChatModel client = client(agent, api.token());
        AiMessage question = client.chat(UserMessage.from("Paint it")).aiMessage();

        AiMessage reply = client.chat(UserMessage.from("Paint it"), question, UserMessage.from("Teal"))
                .aiMessage();

        assertThat(question.text()).contains("Which colour?");
        assertThat(reply.text()).contains("Teal");
        assertThat(api.items("/runs?agent=" + agent)).hasSize(1);
    }

    @Test
    void errorsAreOnesThatTheClientKnowsAndAFailedRunIsNotRetried() {
        String agent = steward.hire(
                _ -> Answer.say("No.").stopping(Answer.Stop.DECLINED).delivered(Answer.Delivery.WHOLE));

        assertThatThrownBy(() -> client(agent, "wrong").chat("Hi"))
                .isInstanceOf(AuthenticationException.class)
                .hasMessageContaining("invalid_api_key");
        assertThatThrownBy(() -> client("gpt-4o", api.token()).chat("Hi"))
                .isInstanceOf(ModelNotFoundException.class)
                .hasMessageContaining("model_not_found");
        assertThatThrownBy(() -> client(agent, api.token()).chat("Hi"))
                .hasMessageContainingAll("run_failed", "declined");
        assertThat(api.items("/runs?agent=" + agent)).hasSize(1);
        assertThatThrownBy(stream(agent, UserMessage.from("Hi"))::join).hasMessageContaining("declined");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"messages": [{"role": "user", "content": "Hi"}]}                              | model
            {"model": "atlas", "messages": []}                                             | messages
            {"model": "atlas", "messages": [{"role": "assistant", "content": "Hi"}]}       | messages
            {"model": "atlas", "messages": [{"role": "user", "content": 3}]}               | content
            {"model": "atlas", "n": 2, "messages": [{"role": "user", "content": "Hi"}]}    | n
            {"model": "atlas", "messages": [{"role": "user", "content": [{"type": "image_url", "image_url": {"url": "a.png"}}]}]} | url
            """)
    void aBadRequestNamesItsParameter(String body, String parameter) throws Exception {
        var response = http.send(post(body, api).build(), HttpResponse.BodyHandlers.ofString());

        assertThat(response.statusCode()).isEqualTo(400);
        assertThat(Json.MAPPER.readTree(response.body()).at("/error/param").asString())
                .isEqualTo(parameter);
    }

    @Test
    void aRequestRepeatedUnderItsKeyRunsOnce() throws Exception {
        String agent = steward.hire(_ -> Answer.say("Once."));
        var request =
                post(hello(agent, false), api).header("Idempotency-Key", agent).build();

        String first = http.send(request, HttpResponse.BodyHandlers.ofString()).body();

        assertThat(http.send(request, HttpResponse.BodyHandlers.ofString()).body())
                .isEqualTo(first)
                .contains("Once.");
        assertThat(api.items("/runs?agent=" + agent)).hasSize(1);
    }

    @Test
    void aGuestsRunIsReadOnlyAndCountsAgainstTheirQuota() {
        Api owner = steward.newWorkspace();
        Api guest = Colleague.guestOf(owner).api();
        String agent = steward.staff.hire(
                owner, callsThenEchoes(Answer.call("write_file", Map.of("name", "a.md", "text", "A"))), "write_file");
        assertThat(client(agent, guest.token()).chat("Write")).contains("limited to 'read'");
        Database db = steward.bean(Database.class);
        db.runIn(
                new WorkspaceId(UUID.fromString(Api.id(owner.get("/workspace")))),
                () -> db.update("update guest_quotas set runs = 20"));

        assertThatThrownBy(() -> OpenAiChatModel.builder()
                        .baseUrl(url)
                        .apiKey(guest.token())
                        .modelName(agent)
                        .maxRetries(0)
                        .build()
                        .chat("Again"))
                .hasMessageContainingAll("rate_limit_exceeded", "20 runs a day");
    }

    @Test
    void hangingUpStopsTheRun() throws Exception {
        String agent = steward.hire(
                asked -> Answer.say("Still going. ")
                        .andCall("list_files", Map.of("q", "" + asked.step()))
                        .after(Duration.ofMillis(200)),
                "list_files");

        http.send(post(hello(agent, true), api).build(), HttpResponse.BodyHandlers.ofInputStream())
                .body()
                .close();

        eventually(() -> api.items("/runs?status=cancelled&agent=" + agent).size() == 1);
    }

    private OpenAiChatModel client(String agent, String token) {
        return OpenAiChatModel.builder()
                .baseUrl(url)
                .apiKey(token)
                .modelName(agent)
                .temperature(0.7)
                .build();
    }

    private CompletableFuture<ChatResponse> stream(String agent, ChatMessage message) {
        var ended = new CompletableFuture<ChatResponse>();
        OpenAiStreamingChatModel.builder()
                .baseUrl(url)
                .apiKey(api.token())
                .modelName(agent)
                .build()
                .chat(List.of(message), new StreamingChatResponseHandler() {
                    @Override
                    public void onPartialResponse(String piece) {
                        pieces.add(piece);
                    }

                    @Override
                    public void onCompleteResponse(ChatResponse response) {
                        ended.complete(response);
                    }

                    @Override
                    public void onError(Throwable error) {
                        ended.completeExceptionally(error);
                    }
                });
        return ended.orTimeout(1, TimeUnit.MINUTES);
    }

    private static String hello(String agent, boolean stream) {
        return Json.write(Map.of(
                "model", agent, "stream", stream, "messages", List.of(Map.of("role", "user", "content", "Hello"))));
    }

    private HttpRequest.Builder post(String body, Api as) {
        return HttpRequest.newBuilder(URI.create(url + "/chat/completions"))
                .header("Authorization", "Bearer " + as.token())
                .POST(HttpRequest.BodyPublishers.ofString(body));
    }
}
