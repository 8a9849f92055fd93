package steward.trials;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import steward.dispatch.Json;
import tools.jackson.databind.JsonNode;

/** The REST API as a careful client uses it: a request is repeated under one Idempotency-Key until it is answered. */
public final class Rest {
    private static final Duration PATIENCE = Duration.ofMinutes(4);
    private static final Duration PAUSE = Duration.ofMillis(500);

    /** An answer in the 400s, which no repeat would change. */
    public static final class Refused extends RuntimeException {
        private final int status;

        Refused(int status, String message) {
            super(message);
            this.status = status;
        }

        public int status() {
            return status;
        }
    }

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final AtomicInteger repeats = new AtomicInteger();
    private final URI server;
    private final String token;

    Rest(URI server, String token) {
        this.server = server;
        this.token = token;
    }

    public Rest as(String otherToken) {
        return new Rest(server, otherToken);
    }

    public URI server() {
        return server;
    }

    public String token() {
        return token;
    }

    public JsonNode get(String path) {
        return send(request(path).build());
    }

    public JsonNode post(String path, Object body) {
        return send("POST", path, body);
    }

    public JsonNode send(String method, String path, Object body) {
        return send(request(path)
                .header("Content-Type", "application/json")
                .header("Idempotency-Key", UUID.randomUUID().toString())
                .method(method, BodyPublishers.ofString(Json.write(body)))
                .build());
    }

    /** The items of every page. */
    public <T> List<T> list(String path, Class<T> type) {
        String first = path + (path.contains("?") ? "&" : "?") + "limit=500";
        return Stream.iterate(
                        Optional.of(get(first)),
                        Optional::isPresent,
                        page -> page.filter(last -> last.hasNonNull("next_cursor"))
                                .map(last -> get(first + "&cursor="
                                        + last.path("next_cursor").asString())))
                .flatMap(page -> page.orElseThrow().path("items").valueStream())
                .map(item -> Json.convert(item, type))
                .toList();
    }

    /** How many times a request other than a read had to be sent again. */
    public int repeats() {
        return repeats.get();
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(server.resolve("/api/v1" + path))
                .timeout(Duration.ofSeconds(90))
                .header("Authorization", "Bearer " + token);
    }

    private JsonNode send(HttpRequest request) {
        Instant giveUp = Instant.now().plus(PATIENCE);
        while (true) {
            String trouble;
            try {
                var response = http.send(request, BodyHandlers.ofString());
                int status = response.statusCode();
                if (status < 300) {
                    return Json.MAPPER.readTree(response.body());
                }
                trouble = response.body();
                if (status < 500 && status != 429) {
                    throw new Refused(status, request + " was refused: " + trouble);
                }
            } catch (IOException broken) {
                trouble = broken.toString();
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException(interrupted);
            }
            if (Instant.now().isAfter(giveUp)) {
                throw new IllegalStateException(request + " was never answered: " + trouble);
            }
            if (!request.method().equals("GET")) {
                repeats.incrementAndGet();
            }
            Uninterruptibles.sleepUninterruptibly(PAUSE);
        }
    }
}
