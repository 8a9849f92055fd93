package steward.activities.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static steward.testkit.models.Answer.call;
import static steward.testkit.models.Answer.fail;
import static steward.testkit.models.Answer.say;
import static steward.testkit.models.WireFormat.ANTHROPIC;
import static steward.testkit.models.WireFormat.GEMINI;
import static steward.testkit.models.WireFormat.OLLAMA;
import static steward.testkit.models.WireFormat.OPENAI;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import steward.dispatch.models.Models;
import steward.dispatch.models.Models.Completion;
import steward.domain.model.Message;
import steward.domain.model.Usage;
import steward.testkit.models.Answer;
import steward.testkit.models.Fault;
import steward.testkit.models.WireFormat;

class FailoverTest {
    private static final Answer LIMITED = fail(new Fault.RateLimited(Duration.ofSeconds(200_000)));

    @AutoClose
    private final Rig rig = new Rig();

    @ParameterizedTest
    @CsvSource({"OPENAI, 3000", "GEMINI, 1200"})
    void aShortRetryAfterIsWaitedOutOnTheSameModel(WireFormat format, long millis) throws Exception {
        rig.model(
                format,
                fail(new Fault.RateLimited(Duration.ofMillis(millis))),
                say("Now.").using(5, 1));
        rig.model(OLLAMA, say("Instead."));
        long start = System.nanoTime();

        assertThat(rig.step().text()).isEqualTo("Now.");

        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(millis));
        assertThat(rig.ledger).containsExactly("reserve", "release", "reserve", new Usage(5, 0, 0, 1));
    }

    @Test
    void modelsAreTriedInOrderEndingWithTheLocalOne() throws Exception {
        var first = rig.model(OPENAI, LIMITED);
        var second = rig.model(ANTHROPIC, fail(new Fault.QuotaSpent()));
        var local = rig.server(OLLAMA, say("From here."));
        rig.settings.putAll(Map.of("LOCAL_MODEL", "ollama/qwen3:8b", "OLLAMA_BASE_URL", local.baseUrl()));

        assertThat(rig.ask(Completion.Answered.class).model()).isEqualTo("ollama/qwen3:8b");

        assertThat(first.requests()).hasSize(1);
        assertThat(second.requests()).hasSize(1);
        assertThat(rig.gateway().health())
                .extracting(ModelHealth::model, ModelHealth::state)
                .containsExactly(
                        tuple(first.model(), ModelHealth.State.FAILING),
                        tuple(second.model(), ModelHealth.State.FAILING),
                        tuple("ollama/qwen3:8b", ModelHealth.State.UP));
    }

    @Test
    void workSentToTheLocalModelNeverLeaves() throws Exception {
        var cloud = rig.model(OPENAI, say("From afar."));
        rig.settings.putAll(Map.of(
                "LOCAL_MODEL",
                "ollama/qwen3",
                "OLLAMA_BASE_URL",
                rig.server(OLLAMA, LIMITED).baseUrl()));
        rig.settings.put("FALLBACK_MODELS", cloud.model());

        assertThat(rig.ask("local")).isInstanceOf(Completion.Unavailable.class);
        assertThat(cloud.requests()).isEmpty();
    }

    @Test
    void aFailingModelRestsAndIsThenFirstAgain() throws Exception {
        rig.model(OPENAI, LIMITED, say("First."));
        rig.model(GEMINI, say("Second."));

        assertThat(rig.step().text()).isEqualTo("Second.");
        assertThat(rig.step().text()).isEqualTo("Second.");
        rig.now = rig.now.plus(Duration.ofMinutes(10));
        assertThat(rig.step().text()).isEqualTo("First.");
    }

    @Test
    void creditAddedByTheOwnerWorksAtOnce() throws Exception {
        rig.model(OPENAI, fail(new Fault.QuotaSpent()), say("Thanks."));

        rig.ask(Completion.Unavailable.class);

        assertThat(rig.step().text()).isEqualTo("Thanks.");
    }

    @Test
    void retriesAreBounded() throws Exception {
        var model = rig.model(ANTHROPIC, fail(new Fault.Overloaded()));

        assertThat(rig.ask(Completion.Unavailable.class).needsOwner()).isFalse();
        assertThat(model.requests()).hasSize(3);
    }

    @Test
    void aServerThatIsDownCostsNothing() throws Exception {
        rig.model(OPENAI).close();

        assertThat(rig.ask(Completion.Unavailable.class).reason()).contains("cannot be reached", "OPENAI_BASE_URL");
        assertThat(rig.ledger).containsOnly("reserve", "release");
    }

    @Test
    void aFallbackThatIsTooSmallOrNotSetUpIsPassedOver() throws Exception {
        rig.model(OPENAI, LIMITED);
        rig.model(OLLAMA, say("Too much.")).window(1);
        rig.settings.put("FALLBACK_MODELS", "gemini/gemini-2.5-flash, ollama/stand-in");

        assertThat(rig.ask(Completion.Unavailable.class).reason())
                .contains("is busy", "cannot take a prompt this long");
        assertThat(rig.gateway().health().get(1).problem()).contains("GEMINI_API_KEY");
    }

    @ParameterizedTest
    @EnumSource(names = {"OPENAI", "ANTHROPIC", "GEMINI"})
    void aModelThatDeclinesIsNotWorkedAround(WireFormat format) throws Exception {
        rig.model(format, say("No.").stopping(Answer.Stop.DECLINED).using(5, 1));
        rig.model(OLLAMA, say("Gladly."));

        assertThat(rig.ask(Completion.Failed.class).reason()).contains("declined");
        assertThat(rig.ledger).containsExactly("reserve", new Usage(5, 0, 0, 1));
    }

    @ParameterizedTest
    @EnumSource(names = {"ANTHROPIC", "GEMINI"})
    void aCallThatTheProviderCallsMalformedIsNotRun(WireFormat format) throws Exception {
        rig.model(format, call("lookup", "{}").stopping(Answer.Stop.MALFORMED_CALL), say("Better."));

        assertThat(rig.step()).isEqualTo(new Message.Reply("Better.", List.of(), null));
    }

    @Test
    void aWorkspacesOwnAddressFallsUnderTheAddressRule() throws Exception {
        var model = rig.server(OPENAI, say("Hello."));
        rig.settings.put("AGENT_MODEL", model.model());
        rig.workspace.putAll(model.settings());

        assertThat(rig.ask(Completion.Unavailable.class).reason()).contains("STEWARD_ALLOWED_HOSTS");
        assertThat(model.requests()).isEmpty();
        assertThat(rig.ledger).containsExactly("reserve", "release");
    }

    @Test
    void aListenersFailurePassesThroughWithoutAnotherRequest() {
        var model = rig.model(OPENAI, say("Hello."));
        var gone = new IllegalStateException("The listener has gone");
        var request = new Models.Request("fast", "", List.of(), rig.messages, _ -> {
            throw gone;
        });

        assertThatThrownBy(() -> rig.gateway().complete(request, rig)).isSameAs(gone);
        assertThat(model.requests()).hasSize(1);
        assertThat(rig.ledger).containsExactly("reserve", "in full");
    }
}
