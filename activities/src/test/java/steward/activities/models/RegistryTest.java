package steward.activities.models;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.testkit.models.WireFormat.OPENAI;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import steward.dispatch.models.Models.Completion;
import steward.domain.model.ModelInfo;
import steward.domain.model.Price;
import steward.testkit.models.WireFormat;

class RegistryTest {
    @AutoClose
    private final Rig rig = new Rig();

    @ParameterizedTest
    @CsvSource({
        "openai/gpt-4o-mini, 128000, 4096, 0.15",
        "openai/gpt-4, 8192, 2048, 30",
        "anthropic/claude-haiku-4-5-20251001, 200000, 4096, 1",
        "google/gemini-2.5-pro, 200000, 8192, 1.25",
        "ollama/llama3.2:3b, 16384, 4096, 0",
        "openai/gpt-5-pro, 272000, 8192,",
        "openai/unheard-of, 128000, 4096,"
    })
    void aModelIsKnownByItsNameOrItsFamilyButPricedOnlyByItsName(String name, int window, int cap, Double inputPrice) {
        Stream.of(WireFormat.values()).forEach(rig::model);

        ModelInfo info = rig.gateway().describe(name);

        assertThat(List.of(info.contextWindow(), info.outputCap())).containsExactly(window, cap);
        assertThat(info.price() == null ? null : info.price().input()).isEqualTo(inputPrice);
    }

    @Test
    void theOperatorsFileChangesOnlyWhatItSays(@TempDir Path folder) throws Exception {
        rig.model(OPENAI);
        Path file = Files.writeString(folder.resolve("models.json"), """
                \uFEFF{"openai/gpt-4o": {"context": 8000},\r
                 "openai/stand-in": {"price": {"input": 1, "output": 4}, "output_cap": 500}}""");
        rig.settings.put("MODEL_REGISTRY", file.toString());

        assertThat(rig.gateway().describe("openai/gpt-4o"))
                .isEqualTo(new ModelInfo("openai/gpt-4o", 8000, 2000, new Price(2.5, 1.25, 2.5, 10)));
        assertThat(rig.gateway().describe("standard"))
                .isEqualTo(new ModelInfo("openai/stand-in", 128_000, 500, new Price(1, 1, 1, 4)));
    }

    @Test
    void openRoutersListSaysWhatItsModelsCostAndCanDo() throws Exception {
        var gateway = rig.gatewayAt("OPENROUTER", "openrouter/acme/talker");
        gateway.modelList("""
                {"data": [
                  {"id": "acme/talker", "context_length": 900000, "supported_parameters": ["reasoning"],
                   "top_provider": {"max_completion_tokens": 6000},
                   "pricing": {"prompt": "0.0000003", "completion": "0.0000012", "input_cache_read": "0.00000003",
                               "overrides": [{"min_prompt_tokens": 200000, "prompt": "0.0000006"}]}},
                  {"id": "openrouter/auto", "context_length": null, "pricing": {"prompt": "-1", "completion": "-1"}}]}""");

        assertThat(rig.gateway().describe("standard"))
                .isEqualTo(new ModelInfo("openrouter/acme/talker", 200_000, 6000, new Price(0.3, 0.03, 0.3, 1.2)));
        assertThat(rig.gateway().describe("openrouter/openrouter/auto").price()).isNull();
        assertThat(rig.ask(Completion.Failed.class).reason()).contains("cannot call tools");
        assertThat(rig.ledger).isEmpty();
    }

    @Test
    void vercelsListIsReadAgainWhenOldAndKeptWhenThatFails() {
        var gateway = rig.gatewayAt("AI_GATEWAY", "openai/gpt-4o");
        String list = """
                {"data": [{"id": "openai/gpt-4o", "type": "language", "context_window": 64000, "tags": ["tool-use"],
                           "pricing": {"input": "0.00000N", "output": "0.00001"}}]}""";
        Function<Duration, Double> priceAfter = wait -> {
            rig.now = rig.now.plus(wait);
            return rig.gateway().describe("standard").price().input();
        };

        assertThat(priceAfter.apply(Duration.ZERO)).as("the built-in price").isEqualTo(2.5);
        gateway.modelList(list.replace("N", "3"));
        assertThat(priceAfter.apply(Duration.ofMinutes(1))).isEqualTo(3);
        gateway.modelList(list.replace("N", "4"));
        assertThat(priceAfter.apply(Duration.ofHours(1))).isEqualTo(3);
        assertThat(priceAfter.apply(Duration.ofHours(6))).isEqualTo(4);
        gateway.modelList("Bad gateway");
        assertThat(priceAfter.apply(Duration.ofHours(6))).isEqualTo(4);
    }
}
