package steward.features.telegram;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.hc.client5.http.ConnectTimeoutException;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.entity.mime.HttpMultipartMode;
import org.apache.hc.client5.http.entity.mime.MultipartEntityBuilder;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.Json;
import steward.dispatch.channels.Channel;
import steward.dispatch.channels.Undelivered;
import steward.dispatch.channels.Undelivered.Kind;
import steward.dispatch.http.OutboundHttp;
import steward.dispatch.settings.Settings;
import steward.domain.FileData;
import steward.domain.Texts;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Calls to the Bot API, each tried once. The token is in every address, so no exception leaves here with its cause. */
@Component
public final class BotApi {
    private static final Duration AFTER_BAD_TOKEN = Duration.ofMinutes(5);

    private record Reply(
            boolean ok,
            @Nullable JsonNode result,
            @Nullable String description,
            @Nullable Parameters parameters) {
        record Parameters(int retryAfter) {}
    }

    private final OutboundHttp http;
    private final Optional<TelegramSettings> settings;

    BotApi(OutboundHttp http, Settings settings) {
        this.http = http;
        this.settings = TelegramSettings.of(settings);
    }

    public Optional<TelegramSettings> settings() {
        return settings;
    }

    public JsonNode call(String method, ObjectNode parameters) throws Undelivered {
        return call(method, parameters, Channel.DEADLINE);
    }

    public JsonNode call(String method, ObjectNode parameters, Duration deadline) throws Undelivered {
        return call(method, new StringEntity(parameters.toString(), ContentType.APPLICATION_JSON), deadline);
    }

    /** A call that brings a file. */
    JsonNode upload(String method, ObjectNode parameters, String field, FileData file) throws Undelivered {
        var form = MultipartEntityBuilder.create()
                .setMode(HttpMultipartMode.LEGACY)
                .setCharset(UTF_8);
        parameters.forEachEntry((name, value) -> form.addTextBody(
                name,
                value.isString() ? value.stringValue() : value.toString(),
                ContentType.TEXT_PLAIN.withCharset(UTF_8)));
        form.addBinaryBody(
                field,
                file.content(),
                ContentType.create(file.mediaType()),
                file.name().replace('"', '_'));
        return call(method, form.build(), Channel.DEADLINE);
    }

    byte[] download(String path) throws Undelivered {
        TelegramSettings bot = settings.orElseThrow();
        // Otherwise the address may not parse, and the exception would quote the token.
        if (!path.matches("[\\w./:@ -]+")) {
            throw new Undelivered(Kind.REFUSED, "Telegram gave no usable path for the file.", Duration.ZERO);
        }
        Map.Entry<Integer, byte[]> answer = exchange(new HttpGet(bot.file(path)), Channel.FILE_DEADLINE);
        if (answer.getKey() != 200) {
            throw refusal(answer.getKey(), parse(answer.getValue()), bot);
        }
        return answer.getValue();
    }

    private JsonNode call(String method, HttpEntity body, Duration deadline) throws Undelivered {
        TelegramSettings bot = settings.orElseThrow();
        var request = new HttpPost(bot.method(method));
        request.setEntity(body);
        Map.Entry<Integer, byte[]> answer = exchange(request, deadline);
        Reply reply = parse(answer.getValue());
        if (reply.ok() && reply.result() != null) {
            return reply.result();
        }
        throw refusal(answer.getKey(), reply, bot);
    }

    private Map.Entry<Integer, byte[]> exchange(HttpUriRequestBase request, Duration deadline) throws Undelivered {
        var watchdog =
                new CompletableFuture<Boolean>().completeOnTimeout(true, deadline.toMillis(), TimeUnit.MILLISECONDS);
        var _ = watchdog.thenRun(request::cancel);
        try {
            return http.client(true)
                    .execute(
                            request,
                            response -> Map.entry(
                                    response.getCode(),
                                    response.getEntity() == null
                                            ? new byte[0]
                                            : response.getEntity().getContent().readNBytes(FileData.MAX_BYTES + 1)));
        } catch (IOException | CancellationException failure) {
            throw new Undelivered(
                    neverConnected(failure) ? Kind.NOT_NOW : Kind.UNKNOWN,
                    settings.orElseThrow().redact("Telegram did not answer: " + failure.getMessage()),
                    Duration.ZERO);
        } finally {
            watchdog.cancel(false);
        }
    }

    private static Undelivered refusal(int status, Reply reply, TelegramSettings bot) {
        String said = Texts.shorten(
                bot.redact("Telegram answered " + status + ": "
                        + requireNonNullElse(reply.description(), "no reason given")),
                300);
        return switch (status) {
            case 401, 404 ->
                new Undelivered(Kind.NOT_NOW, said + ". Check " + TelegramSettings.TOKEN + ".", AFTER_BAD_TOKEN);
            case 429 ->
                new Undelivered(
                        Kind.NOT_NOW,
                        said,
                        Duration.ofSeconds(
                                reply.parameters() == null
                                        ? 1
                                        : reply.parameters().retryAfter()));
            default ->
                new Undelivered(status >= 300 && status < 500 ? Kind.REFUSED : Kind.UNKNOWN, said, Duration.ZERO);
        };
    }

    /** A proxy in the way may answer with anything. */
    private static Reply parse(byte[] body) {
        try {
            return Json.MAPPER.readValue(body, Reply.class);
        } catch (JacksonException _) {
            return new Reply(false, null, null, null);
        }
    }

    private static boolean neverConnected(Exception failure) {
        return failure instanceof ConnectException
                || failure instanceof ConnectTimeoutException
                || failure instanceof NoRouteToHostException
                || failure instanceof UnknownHostException
                || failure instanceof SSLHandshakeException
                || failure instanceof SSLPeerUnverifiedException;
    }
}
