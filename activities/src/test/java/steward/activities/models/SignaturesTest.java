package steward.activities.models;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.testkit.models.Answer.call;
import static steward.testkit.models.Answer.fail;
import static steward.testkit.models.Answer.say;
import static steward.testkit.models.WireFormat.ANTHROPIC;
import static steward.testkit.models.WireFormat.OPENAI;

import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import steward.dispatch.models.Models.Completion;
import steward.domain.model.Message;
import steward.testkit.models.Answer;
import steward.testkit.models.Fault;
import steward.testkit.models.WireFormat;

class SignaturesTest {
    private static final Answer SIGNED = call("lookup", "{\"key\":\"a\"}").signed();

    @AutoClose
    private final Rig rig = new Rig();

    @ParameterizedTest
    @CsvSource({
        "OPENAI, ANTHROPIC",
        "OPENAI, GEMINI",
        "ANTHROPIC, OPENAI",
        "ANTHROPIC, GEMINI",
        "GEMINI, OPENAI",
        "GEMINI, ANTHROPIC",
        "GEMINI, OLLAMA"
    })
    void signaturesGoOnlyToTheirIssuerAndTheTurnFinishesOnTheFallback(WireFormat from, WireFormat to) throws Exception {
        var issuer = rig.model(from, SIGNED, fail(new Fault.QuotaSpent()), say("Back."));
        var fallback = rig.model(to, say("Finished."));

        rig.step();
        assertThat(rig.step().text()).isEqualTo("Finished.");
        rig.now = rig.now.plus(Duration.ofHours(1));
        rig.step();

        assertThat(fallback.rejections()).isEmpty();
        assertThat(fallback.requests().getFirst().replies().getFirst().signatures())
                .isSubsetOf(GeminiWire.UNSIGNED);
        assertThat(issuer.rejections()).isEmpty();
        assertThat(issuer.requests().getLast().replies().getFirst().signatures())
                .isNotEmpty()
                .doesNotContain(GeminiWire.UNSIGNED);
    }

    @Test
    void twoServersOfOneFormatDoNotShareSignatures() throws Exception {
        var fallback = rig.gatewayAt("OPENROUTER", "openai/stand-in", say("Finished."));
        rig.settings.putAll(
                rig.server(OPENAI, SIGNED, fail(new Fault.QuotaSpent())).settings());
        rig.settings.put("FALLBACK_MODELS", "openrouter/some/model");

        rig.step();

        assertThat(rig.step().text()).isEqualTo("Finished.");
        assertThat(fallback.rejections()).isEmpty();
    }

    @Test
    void thinkingBoundToAnotherPrefixIsDroppedOnceAndLaterThinkingIsKept() throws Exception {
        var model = rig.model(ANTHROPIC, SIGNED);
        rig.step();
        rig.system = "You help, briefly.";

        rig.step();
        rig.step();

        assertThat(model.rejections()).hasSize(1);
        assertThat(model.requests().getLast().replies())
                .extracting(reply -> reply.signatures().size())
                .containsExactly(0, 3);
    }

    @Test
    void geminiBehindAnOpenAiStyleAddressIsToldThatACallIsAnothers() throws Exception {
        var model = rig.gatewayAt("OPENAI", "openai/gemini-3.5-flash", say("Fine."));
        rig.earlierCall("call_1", "lookup", "{}");

        rig.step();

        assertThat(model.requests().getFirst().replies().getFirst().signatures())
                .containsExactly(GeminiWire.UNSIGNED);
    }

    @ParameterizedTest
    @EnumSource(names = {"OPENAI", "ANTHROPIC"})
    void brokenArgumentsReachTheLoopAsWrittenAndNeverGoBack(WireFormat format) throws Exception {
        var model = rig.model(format, call("lookup", "{invalid: json}").signed(), say("Sorry."));

        assertThat(rig.step().calls().getFirst().arguments()).isEqualTo("{invalid: json}");
        rig.step();

        assertThat(model.rejections()).isEmpty();
        assertThat(model.requests()
                        .getLast()
                        .replies()
                        .getFirst()
                        .calls()
                        .getFirst()
                        .arguments())
                .isEqualTo("{}");
    }

    /** The tests above mean something only if the stand-ins notice. */
    @ParameterizedTest
    @EnumSource(names = {"OPENAI", "ANTHROPIC", "GEMINI"})
    void aStandInRefusesASignatureThatItDidNotMake(WireFormat format) throws Exception {
        var model = rig.model(format, SIGNED, say("Fine."));
        Message.Reply reply = rig.step();
        var changed = new Message.Signed(
                reply.signed().issuer(), reply.signed().opaque().replaceAll("\"\\w{48}\"", "\"changed\""));
        rig.messages.set(1, new Message.Reply("", ((Message.Reply) rig.messages.get(1)).calls(), changed));

        rig.ask();

        assertThat(model.rejections().getFirst().toString()).contains("signature");
    }

    @ParameterizedTest
    @EnumSource
    void aStandInRefusesACallWithoutItsResult(WireFormat format) throws Exception {
        rig.model(format, say("Fine."));
        rig.earlierCall("call_1", "lookup", "{}");
        rig.messages.set(2, new Message.Said("Make it shorter."));

        assertThat(rig.ask(Completion.Failed.class).reason()).contains("no result");
    }
}
