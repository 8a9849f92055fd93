package steward.activities.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import steward.dispatch.Json;
import steward.domain.FileData;
import steward.domain.FileId;
import steward.domain.model.Message;
import steward.domain.model.ModelInfo;
import steward.domain.model.Picture;
import steward.domain.model.Usage;
import steward.testkit.models.Answer;
import steward.testkit.models.Conversation;
import steward.testkit.models.Image;
import steward.testkit.models.ModelStandIn;
import steward.testkit.models.Recording;
import steward.testkit.models.WireFormat;

class MediaTest {
    private static final byte[] PNG = Image.noise("png", 40, 30);
    private static final FileData NOTE = new FileData("voice.oga", "audio/ogg", Recording.of("Order more flour."));

    @AutoClose
    private final Rig rig = new Rig();

    @ParameterizedTest
    @EnumSource
    void anImageReachesTheModelAndItsTokensAreReserved(WireFormat format) throws InterruptedException {
        ModelStandIn model = rig.model(format, Answer.say("A receipt."));
        attach("receipt.png");
        rig.restart();

        rig.step();

        assertThat(model.requests().getFirst().images())
                .singleElement()
                .satisfies(image -> assertThat(image.bytes()).isEqualTo(PNG));
        assertThat(model.requests().getFirst().said()).containsExactly("Find the order.", "See this.");
        assertThat(rig.reserved.getFirst().worstCost(100, 0).tokens()).isEqualTo(5100);
        assertThat(Json.write(rig.messages)).hasSizeLessThan(400);
    }

    @Test
    void aModelKnownToHaveNoVisionIsToldOfTheImage() throws InterruptedException {
        ModelStandIn model = rig.gatewayAt("OPENAI", "openai/gpt-4", Answer.say("I cannot see it."));
        attach("receipt.png");

        rig.step();

        assertThat(model.requests().getFirst().images()).isEmpty();
        assertThat(model.requests().getFirst().last().text()).contains("\"receipt.png\" is not shown", "cannot see it");
        assertThat(rig.reserved.getFirst().mediaTokens()).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void aModelThatRefusesImagesIsAskedAgainWithANoteAndNotShownThemTwice(WireFormat format)
            throws InterruptedException {
        ModelStandIn model = rig.model(format, Answer.call("lookup", Map.of()), Answer.say("I cannot see it."));
        model.refuseImages();
        attach("receipt.png");

        rig.step();
        rig.step();

        assertThat(model.rejections()).hasSize(1);
        assertThat(model.requests().getLast().said().getLast()).contains("cannot see it");
    }

    @Test
    void onlyTheNewestImagesAreShownAndADeletedOneIsNot() throws InterruptedException {
        ModelStandIn model = rig.model(WireFormat.ANTHROPIC, Answer.say("Seen."));
        IntStream.rangeClosed(1, 11).forEach(number -> attach(number + ".png"));
        rig.images.remove(attach("gone.png"));

        rig.step();

        Conversation asked = model.requests().getFirst();
        assertThat(asked.images()).hasSize(10);
        assertThat(String.join("", asked.said()))
                .contains("\"1.png\" is not shown: newer", "\"gone.png\" is not shown: it was deleted");
    }

    @ParameterizedTest
    @EnumSource(names = {"OPENAI", "GEMINI"})
    void aRecordingIsReservedForTranscribedAndSettled(WireFormat format) throws InterruptedException {
        rig.model(format, Answer.say("Unused."));

        assertThat(rig.gateway().transcribe("fast", NOTE, rig)).isEqualTo("Order more flour.");

        assertThat(rig.ledger).containsExactly("reserve", new Usage(96, 0, 0, format == WireFormat.GEMINI ? 10 : 0));
    }

    @Test
    void aMinuteOfWhisperCostsItsListPriceAndNoMoreThanWasReserved() throws InterruptedException {
        rig.model(WireFormat.OPENAI, Answer.say("Unused."));
        var minuteAtTheLowestBitRate = new FileData("a.ogg", "audio/ogg", Recording.of("x".repeat(45_000)));

        rig.gateway().transcribe("fast", minuteAtTheLowestBitRate, rig);

        ModelInfo whisper = rig.reserved.getFirst();
        assertThat(whisper.cost(new Usage(60 * 32, 0, 0, 0)).microUsd()).isEqualTo(6000);
        assertThat(whisper.worstCost(0, 0).microUsd()).isBetween(6000L, 6500L);
    }

    @Test
    void aRecordingThatTheProviderRefusesCostsNothing() {
        rig.model(WireFormat.OPENAI, Answer.say("Unused."));

        assertThatThrownBy(() -> rig.gateway().transcribe("fast", new FileData("a.ogg", "audio/ogg", PNG), rig))
                .hasMessageContainingAll("'a.ogg' could not be transcribed", "could not be decoded");
        assertThat(rig.ledger).containsExactly("reserve", "release");
    }

    @Test
    void aRecordingGoesToAnotherProviderOnlyWhenTheOperatorSaysSo() throws InterruptedException {
        rig.model(WireFormat.ANTHROPIC, Answer.say("Unused."));
        rig.server(WireFormat.OPENAI, Answer.say("Unused.")).settings().forEach(rig.settings::putIfAbsent);

        assertThatThrownBy(() -> rig.gateway().transcribe("fast", NOTE, rig))
                .hasMessageContaining("TRANSCRIPTION_MODEL");
        assertThat(rig.ledger).isEmpty();

        rig.settings.put("TRANSCRIPTION_MODEL", "openai/whisper-1");
        rig.restart();
        assertThat(rig.gateway().transcribe("fast", NOTE, rig)).isEqualTo("Order more flour.");
    }

    private Picture attach(String name) {
        var picture = new Picture(new FileId(UUID.randomUUID()), name);
        rig.images.put(picture, new FileData(name, "image/png", PNG));
        rig.messages.add(new Message.Said("See this.", List.of(picture)));
        return picture;
    }
}
