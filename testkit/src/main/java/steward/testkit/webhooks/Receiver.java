package steward.testkit.webhooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;

/** Receives Standard Webhooks, and refuses one whose signature is wrong. */
public final class Receiver extends StandInServer {
    public static final String SECRET =
            "whsec_" + Base64.getEncoder().encodeToString("the receiver's stand-in secret".getBytes(UTF_8));

    public record Received(String id, JsonNode body) {}

    private final List<Received> received = new CopyOnWriteArrayList<>();

    /** Every request that was rightly signed, including those answered with a planned error. */
    public List<Received> received() {
        return List.copyOf(received);
    }

    @Override
    Reply take(HttpExchange request, String body, boolean failing) {
        var headers = request.getRequestHeaders();
        String id = String.valueOf(headers.getFirst("webhook-id"));
        Instant sent = Instant.ofEpochSecond(Long.parseLong(String.valueOf(headers.getFirst("webhook-timestamp"))));
        if (!Objects.equals(
                SignedPost.standard(SECRET, id, sent, body).headers().get("webhook-signature"),
                headers.getFirst("webhook-signature"))) {
            return new Reply(401, "{}");
        }
        received.add(new Received(id, JSON.readTree(body)));
        return new Reply(200, "{}");
    }
}
