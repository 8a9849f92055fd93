package steward.activities.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import steward.dispatch.models.Models.Completion;
import steward.dispatch.settings.BadSetting;
import steward.dispatch.settings.Settings;
import steward.domain.Refusal;

class ModelSettingsTest {
    @AutoClose
    private final Rig rig = new Rig();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            AGENT_MODEL        | gpt-5                                               | provider/model
            AGENT_MODEL        | openai/                                             | provider/model
            AGENT_MODEL        | opneai/gpt-5                                        | unknown provider 'opneai'
            SUBAGENT_MODEL     | openai/gpt 5                                        | provider/model
            TITLE_MODEL        | gemini/a/../b                                       | provider/model
            FALLBACK_MODELS    | openai/gpt-5, sk-secret                             | provider/model
            OPENAI_API_KEY     | Bearer sk-secret                                    | Paste the key again
            OLLAMA_BASE_URL    | localhost:11434                                     | http://host
            GEMINI_BASE_URL    | https://example.com/v1?key=sk-secret                | GEMINI_API_KEY
            MODEL_IDLE_SECONDS | soon                                                | whole number
            MODEL_REGISTRY     | no-such-file.json                                   | full path
            MODEL_REGISTRY     | {"openai/a": {"contxt": 1}}                         | contxt
            MODEL_REGISTRY     | {"openai/a": {"context": 0}}                        | must be positive
            MODEL_REGISTRY     | {"openai/a": {"price": {"input": 1}}}               | output
            MODEL_REGISTRY     | {"openai/a": {"price": {"input": -1, "output": 1}}} | negative
            MODEL_REGISTRY     | {"a": {}}                                           | mistake at a
            MODEL_REGISTRY     | {"openai/a": null}                                  | mistake at openai/a
            MODEL_REGISTRY     | {openai                                             | Write entries such as
            """)
    void aMalformedSettingIsNamedWithItsMend(String name, String value, String mend) {
        assertThatThrownBy(() -> ModelSettings.from(new Settings(Map.of(name, value))))
                .isInstanceOf(BadSetting.class)
                .hasMessageStartingWith(name)
                .hasMessageContaining(mend)
                .hasMessageNotContaining("sk-secret");
    }

    @ParameterizedTest
    @CsvSource({
        "standard, UNAVAILABLE, Set AGENT_MODEL",
        "anthropic/claude-haiku-4-5, UNAVAILABLE, Set ANTHROPIC_API_KEY",
        "ollama/qwen3, UNAVAILABLE, Set OLLAMA_BASE_URL",
        "quick, INVALID, provider/model",
        "opneai/gpt-5, INVALID, no provider 'opneai'"
    })
    void withNothingSetEachChoiceSaysWhatToDo(String choice, Refusal.Kind kind, String mend) throws Exception {
        assertThatThrownBy(() -> rig.gateway().describe(choice))
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.kind()).isEqualTo(kind))
                .hasMessageContaining(mend);
        assertThat(((Completion.Failed) rig.ask(choice)).reason()).contains(mend);
    }

    @Test
    void aTierIsTheMainModelUnlessItHasItsOwn() {
        rig.gatewayAt("OPENAI", "openai/main");
        rig.settings.putAll(Map.of("DEEP_MODEL", "openai/deep", "TITLE_MODEL", "openai/title"));

        assertThat(Stream.of("fast", "standard", "deep", "local", "subagent", "title")
                        .map(tier -> rig.gateway().describe(tier).name()))
                .containsExactly(
                        "openai/main", "openai/main", "openai/deep", "openai/main", "openai/main", "openai/title");
    }
}
