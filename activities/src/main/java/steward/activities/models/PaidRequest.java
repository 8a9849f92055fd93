package steward.activities.models;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import steward.activities.models.Outcome.Kind;
import steward.activities.models.Outcome.Setback;
import steward.dispatch.models.Meter;
import steward.domain.Refusal;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** A request for one JSON reply, which has been reserved already. */
record PaidRequest(Route route, CloseableHttpClient client, Duration patience, Clock clock) {
    private record Response(int status, String body) {}

    /** Squares the meter if the request fails. If it succeeds, the caller does so from the reply. */
    JsonNode send(HttpPost request, Meter meter, Function<String, Refusal> failed) throws InterruptedException {
        Setback setback;
        try {
            Response response = Transport.send(
                    client,
                    request,
                    patience,
                    (head, body) -> new Response(head.getCode(), new String(body.readAllBytes(), UTF_8)));
            if (response.status() == 200) {
                return Wire.JSON.readTree(response.body());
            }
            meter.release();
            setback = ProviderError.read(
                    response.status(), _ -> Optional.empty(), response.body(), route.key(), clock.instant());
        } catch (UnknownHostException | ConnectException _) {
            meter.release();
            setback = new Setback(Kind.UNREACHABLE, "");
        } catch (IOException | JacksonException _) {
            boolean interrupted = Thread.interrupted();
            meter.chargeInFull();
            if (interrupted) {
                throw new InterruptedException();
            }
            setback = new Setback(Kind.BROKEN, "");
        }
        throw failed.apply(setback.explain(route));
    }
}
