package steward.features.telegram;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import steward.dispatch.Json;
import steward.dispatch.channels.Channel;
import steward.dispatch.channels.Post;
import steward.dispatch.channels.Span;
import steward.dispatch.channels.Undelivered;
import steward.dispatch.channels.Undelivered.Kind;
import steward.dispatch.http.OutboundHttp;
import steward.dispatch.settings.BadSetting;
import steward.dispatch.settings.Settings;
import steward.testkit.telegram.Fault;
import steward.testkit.telegram.Phone;
import steward.testkit.telegram.TelegramStandIn;

class TelegramChannelTest {
    @AutoClose
    private final TelegramStandIn telegram = new TelegramStandIn();

    @AutoClose
    private final OutboundHttp http = new OutboundHttp(new Settings(Map.of()));

    private final Settings settings = new Settings(telegram.settings());
    private final TelegramChannel channel = new TelegramChannel(new BotApi(http, settings));
    private final Phone ada = telegram.phone("Ada");
    private final String address = Long.toString(ada.id());

    @BeforeEach
    void startTheChat() {
        ada.say("/start");
    }

    @Test
    void textStaysTextAndLinksAreNotPreviewed() throws Exception {
        String text = "a < b &amp; </blockquote><a href=\"https://example.com\">c</a>";
        channel.send(address, Post.of(List.of(Span.strong(text), Span.quote(text), Span.plain(text))));
        assertThat(ada.messages()).singleElement().satisfies(message -> {
            assertThat(message.text()).isEqualTo(text.repeat(3));
            assertThat(message.linkPreviews()).isFalse();
        });
    }

    @Test
    void anEditRemovesButtonsAndMayBeRepeated() throws Exception {
        String id = channel.send(address, Post.of("Well?").with(List.of(List.of(new Post.Button("Yes", "yes")))));
        channel.edit(address, id, Post.of("Done"));
        channel.edit(address, id, Post.of("Done"));
        assertThat(ada.awaitMessage("Done").buttons()).isEmpty();
    }

    @Test
    void eachFailureSaysWhetherTheMessageMayHaveArrived() {
        telegram.failNext(
                "sendMessage",
                "",
                Fault.CHAT_NOT_FOUND,
                Fault.BAD_GATEWAY,
                new Fault.DoThenDrop(),
                new Fault.RateLimit(7));
        assertThat(failure(channel).kind()).isEqualTo(Kind.REFUSED);
        assertThat(failure(channel).kind()).isEqualTo(Kind.UNKNOWN);
        assertThat(failure(channel).kind()).isEqualTo(Kind.UNKNOWN);
        assertThat(failure(channel))
                .returns(Kind.NOT_NOW, Undelivered::kind)
                .returns(Duration.ofSeconds(7), Undelivered::retryAfter);
        assertThat(ada.messages()).hasSize(1);
    }

    @Test
    void aRefusedConnectionCertainlySentNothing() {
        telegram.goDown();
        assertThat(failure(channel).kind()).isEqualTo(Kind.NOT_NOW);
    }

    @Test
    void aCallEndsAtItsDeadline() {
        var api = new BotApi(http, settings);
        Undelivered late = catchThrowableOfType(Undelivered.class, () -> {
            var _ = api.call(
                    "getUpdates",
                    Json.object().put("offset", Integer.MAX_VALUE).put("timeout", 50),
                    Duration.ofMillis(300));
        });
        assertThat(late.kind()).isEqualTo(Kind.UNKNOWN);
    }

    @Test
    void noFailureRepeatsTheToken() {
        telegram.failNext("sendMessage", "", new Fault.Refuse(502, "No route to /bot" + TelegramStandIn.TOKEN));
        assertThat(failure(channel)).hasNoCause().hasMessageNotContaining("stand-in-secret");
        assertThat(failure(new TelegramChannel(
                        new BotApi(http, settings.with(Map.of("TELEGRAM_BOT_TOKEN", "1:revoked"))))))
                .hasMessageContaining("TELEGRAM_BOT_TOKEN")
                .hasMessageNotContaining("revoked");
        assertThatThrownBy(() -> TelegramSettings.check(new Settings(Map.of("TELEGRAM_BOT_TOKEN", "half-a-token"))))
                .hasMessageContaining("@BotFather")
                .hasMessageNotContaining("half-a-token");
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://shop.example.com", "https://shop.example.com:8700"})
    void aPublicAddressThatTelegramWouldNotCallIsRefused(String url) {
        assertThatThrownBy(() -> TelegramSettings.check(
                        new Settings(Map.of("TELEGRAM_BOT_TOKEN", "1:a", "STEWARD_PUBLIC_URL", url))))
                .isInstanceOf(BadSetting.class)
                .hasMessageStartingWith("STEWARD_PUBLIC_URL");
    }

    private Undelivered failure(Channel through) {
        return catchThrowableOfType(Undelivered.class, () -> through.send(address, Post.of("Hello")));
    }
}
