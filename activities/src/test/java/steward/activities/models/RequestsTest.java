package steward.activities.models;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.testkit.models.Answer.call;
import static steward.testkit.models.Answer.fail;
import static steward.testkit.models.Answer.say;
import static steward.testkit.models.WireFormat.ANTHROPIC;
import static steward.testkit.models.WireFormat.OLLAMA;
import static steward.testkit.models.WireFormat.OPENAI;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import steward.dispatch.models.Models;
import steward.dispatch.models.Models.Completion;
import steward.domain.model.Message;
import steward.testkit.models.Fault;
import steward.testkit.models.ModelStandIn;
import steward.testkit.models.WireFormat;
import tools.jackson.databind.JsonNode;

/** What each provider is sent beside the conversation. */
class RequestsTest {
    @AutoClose
    private final Rig rig = new Rig();

    @Test
    void aCompatibleServerGetsOnlyFieldsThatAllOfThemKnow() throws Exception {
        var model = rig.model(OPENAI, say("Fine."));

        assertThat(sentTo(model).propertyNames())
                .containsExactlyInAnyOrder("model", "stream", "stream_options", "max_tokens", "tools", "messages");
    }

    @Test
    void aReasoningModelGetsALargerCapUnderItsOwnNameAndItsEffort() throws Exception {
        var model = rig.gatewayAt("OPENAI", "openai/gpt-5-mini", say("Fine."));
        rig.settings.put("MODEL_REGISTRY", "{\"openai/gpt-5-mini\": {\"effort\": \"low\"}}");

        JsonNode body = sentTo(model);

        assertThat(body.path("max_completion_tokens").asInt()).isEqualTo(8192);
        assertThat(body.path("reasoning_effort").asString()).isEqualTo("low");
        assertThat(model.rejections()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"openai/gpt-5.6-luna", "openai/o9-unheard-of"})
    void whatAServerDemandsIsLearnedFromOneFreeRefusal(String name) throws Exception {
        var model = rig.gatewayAt("OPENAI", name, call("lookup", "{}"));

        rig.step();
        rig.step();

        assertThat(model.rejections()).hasSize(1);
        assertThat(rig.ledger).startsWith("reserve", "release");
    }

    @Test
    void aServerThatDoesNotKnowStreamOptionsIsAskedWithout() throws Exception {
        var model = rig.model(OPENAI);
        model.script(asked -> asked.body().has("stream_options")
                ? fail(new Fault.Invalid("Unknown field: stream_options"))
                : say("Fine."));

        assertThat(rig.step().text()).isEqualTo("Fine.");
    }

    @Test
    void aComplaintThatNothingMendsEndsTheAsking() throws Exception {
        var model = rig.model(OPENAI, fail(new Fault.Invalid("Bad stream_options or signature")));

        rig.ask(Completion.Failed.class);

        assertThat(model.requests()).hasSize(2);
    }

    @Test
    void claudeCachesItsSystemPromptAndItsLastTwoTurns() throws Exception {
        var model = rig.model(ANTHROPIC, call("lookup", "{}"));
        rig.settings.put("AGENT_MODEL", "anthropic/claude-opus-5-5");
        rig.step();
        rig.step();

        JsonNode body = sentTo(model);

        assertThat(body.at("/system/0/cache_control/type").asString()).isEqualTo("ephemeral");
        assertThat(body.path("messages").valueStream().map(turn -> turn.findValue("cache_control") != null))
                .containsExactly(false, false, true, false, true);
        assertThat(body.at("/thinking/type").asString()).isEqualTo("adaptive");
        assertThat(body.at("/output_config/effort").asString()).isEqualTo("medium");
    }

    @ParameterizedTest
    @CsvSource({
        "AI_GATEWAY, vercel/anthropic/claude-haiku-4.5, /providerOptions/gateway/caching, auto",
        "AI_GATEWAY, gemini/gemini-2.5-flash, /model, google/gemini-2.5-flash",
        "AI_GATEWAY, xai/grok-4, /model, xai/grok-4",
        "OPENROUTER, anthropic/claude-haiku-4.5, /cache_control/type, ephemeral",
        "OPENROUTER, openrouter/anthropic/claude-opus-5.5, /reasoning/effort, medium",
        "BEDROCK, bedrock/openai.gpt-oss-120b, /model, openai.gpt-oss-120b"
    })
    void gatewaysAreSpokenToInTheirOwnTerms(String prefix, String name, String field, String value) throws Exception {
        var gateway = rig.gatewayAt(prefix, name, say("Fine."));

        assertThat(sentTo(gateway).at(field).asString()).isEqualTo(value);
    }

    @Test
    void claudeOnBedrockSpeaksAnthropicsFormat() throws Exception {
        var bedrock = rig.server(ANTHROPIC, say("Fine."));
        rig.settings.putAll(Map.of(
                "AGENT_MODEL", "bedrock/anthropic.claude-haiku-4-5",
                "BEDROCK_BASE_URL", bedrock.baseUrl(),
                "BEDROCK_API_KEY", bedrock.key()));

        assertThat(sentTo(bedrock).path("model").asString()).isEqualTo("anthropic.claude-haiku-4-5");
    }

    @Test
    void ollamaIsGivenTheWindowAndMayNotDropMessages() throws Exception {
        var model = rig.model(OLLAMA, say("Fine."));
        rig.messages.add(new Message.Said("word ".repeat(8000)));

        rig.step();
        rig.messages.add(new Message.Said("word ".repeat(8000)));

        assertThat(model.requests().getFirst().task()).isEqualTo("Find the order.");
        rig.ask(Completion.TooLong.class);
    }

    @ParameterizedTest
    @EnumSource
    void aBaseUrlWorksWithoutItsVersionAndWithATrailingSlash(WireFormat format) throws Exception {
        var model = rig.model(format, say("Fine."));
        rig.settings.put(
                format + "_BASE_URL", URI.create(model.baseUrl()).resolve("/").toString());

        assertThat(rig.step().text()).isEqualTo("Fine.");
    }

    @Test
    void anAddressThatServesAWebPageFailsAtNoCost() throws Exception {
        rig.model(OPENAI, fail(new Fault.Http(200, Map.of("Content-Type", "text/html"), "<h1>Welcome</h1>")));

        assertThat(rig.ask(Completion.Failed.class).reason()).contains("web page", "OPENAI_BASE_URL");
        assertThat(rig.ledger).containsExactly("reserve", "release");
    }

    @Test
    void manyRunsShareOneClientWithoutMixing() throws Exception {
        rig.model(OPENAI).script(asked -> say(asked.task()).after(Duration.ofMillis(200)));
        Models models = rig.gateway();
        List<String> tasks =
                IntStream.range(0, 200).mapToObj(run -> "Task " + run).toList();

        try (var runs = Executors.newVirtualThreadPerTaskExecutor()) {
            var replies = runs.invokeAll(tasks.stream()
                    .<Callable<Completion>>map(task -> () -> models.complete(
                            new Models.Request("fast", "", List.of(), List.of(new Message.Said(task)), _ -> {}), rig))
                    .toList());

            assertThat(replies.stream()
                            .map(reply -> ((Completion.Answered) reply.resultNow())
                                    .reply()
                                    .text()))
                    .isEqualTo(tasks);
        }
    }

    private JsonNode sentTo(ModelStandIn model) throws InterruptedException {
        rig.step();
        return model.requests().getLast().body();
    }
}
