package steward.features.webhooks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLHandshakeException;
import org.apache.hc.client5.http.ConnectTimeoutException;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.springframework.stereotype.Component;
import steward.dispatch.Json;
import steward.dispatch.catalog.Action;
import steward.dispatch.http.OutboundHttp;
import steward.dispatch.people.Directory;
import steward.dispatch.settings.Masks;

/** Posts JSON to a webhook's address, once. No message of it repeats the address or the other side's words. */
@Component
final class Poster {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final int LONGEST_ANSWER = 1 << 20;

    /** @param limited whether it was turned away for coming too often */
    record Response(int status, boolean limited, String body) {
        boolean accepted() {
            return status / 100 == 2;
        }
    }

    private final OutboundHttp http;
    private final Directory directory;
    private final Clock clock;

    Poster(OutboundHttp http, Directory directory, Clock clock) {
        this.http = http;
        this.directory = directory;
        this.clock = clock;
    }

    /** @param id the same for every try, so that the receiver can drop a repeat */
    Response signed(Webhook.Secrets to, UUID id, Record message) throws Action.NotDone, IOException {
        byte[] body = Json.MAPPER.writeValueAsBytes(message);
        String timestamp = String.valueOf(clock.instant().getEpochSecond());
        return post(
                requireNonNull(to.url()),
                body,
                Map.of(
                        Signatures.ID, id.toString(),
                        Signatures.TIMESTAMP, timestamp,
                        Signatures.SIGNATURE, Signatures.standard(to.secret(), id.toString(), timestamp, body)));
    }

    /** @throws IOException if the request may have arrived */
    Response post(URI url, byte[] body, Map<String, String> headers) throws Action.NotDone, IOException {
        var request = new HttpPost(url);
        headers.forEach(request::setHeader);
        request.setEntity(new ByteArrayEntity(body, ContentType.APPLICATION_JSON));
        CompletableFuture.delayedExecutor(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .execute(request::cancel);
        try (var response = http.client(directory.workspace().operator()).executeOpen(null, request, null)) {
            byte[] answer = response.getEntity() == null
                    ? new byte[0]
                    : response.getEntity().getContent().readNBytes(LONGEST_ANSWER);
            // Closing alone would read an endless answer to its end.
            if (answer.length == LONGEST_ANSWER) {
                request.cancel();
            }
            return new Response(
                    response.getCode(),
                    response.getCode() == 429 || response.containsHeader("Retry-After"),
                    new String(answer, UTF_8));
        } catch (OutboundHttp.AddressRefused refused) {
            throw new Action.NotDone(String.valueOf(refused.getMessage()), false);
        } catch (UnknownHostException | ConnectException | ConnectTimeoutException | SSLHandshakeException _) {
            throw new Action.NotDone(Masks.ofUrl(url) + " could not be reached.", true);
        } catch (IOException lost) {
            throw new IOException(Masks.ofUrl(url) + " gave no answer.", lost);
        }
    }
}
