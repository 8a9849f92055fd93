package steward.app.chat;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import steward.app.Api;
import steward.dispatch.Json;
import tools.jackson.databind.JsonNode;

/** One chat, through {@code POST /chat}, with the stream's chunks as they are on the wire. */
public record Talk(Api api, String id, Map<String, Object> fields) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public static Talk with(Api api, String agent) {
        return new Talk(api, "chat-" + UUID.randomUUID(), Map.of("agent", agent));
    }

    public static Talk atTheFrontDoor(Api api) {
        return new Talk(api, "chat-" + UUID.randomUUID(), Map.of());
    }

    /** A response that is read as far as a test asks. */
    public static final class Heard {
        public final HttpResponse<Stream<String>> response;
        private final Iterator<String> lines;
        private final List<JsonNode> chunks = new ArrayList<>();

        Heard(HttpResponse<Stream<String>> response) {
            if (response.statusCode() >= 300) {
                throw new AssertionError(
                        response.statusCode() + " " + response.body().toList());
            }
            this.response = response;
            lines = response.body().filter(line -> line.startsWith("data: {")).iterator();
        }

        public Heard until(String type) {
            while (chunks(type).isEmpty()) {
                assertThat(lines.hasNext())
                        .as("a chunk %s after %s", type, chunks)
                        .isTrue();
                read();
            }
            return this;
        }

        public Heard toTheEnd() {
            while (lines.hasNext()) {
                read();
            }
            return this;
        }

        public List<JsonNode> chunks(String type) {
            return chunks.stream()
                    .filter(chunk -> chunk.path("type").asString().equals(type))
                    .toList();
        }

        public List<String> values(String type, String pointer) {
            return chunks(type).stream()
                    .map(chunk -> chunk.at(pointer).asString(""))
                    .toList();
        }

        public String text() {
            return String.join("", values("text-delta", "/delta"));
        }

        public String header(String name) {
            return response.headers().firstValue(name).orElse("");
        }

        private void read() {
            chunks.add(Json.MAPPER.readTree(lines.next().substring("data: ".length())));
        }
    }

    public static Map<String, Object> text(String text) {
        return Map.of("type", "text", "text", text);
    }

    public static Map<String, String> file(String name, String type, byte[] content) {
        return Map.of(
                "type",
                "file",
                "filename",
                name,
                "mediaType",
                type,
                "url",
                "data:" + type + ";base64," + Base64.getEncoder().encodeToString(content));
    }

    public Heard send(Map<String, ?> part) {
        return post(body("m-" + UUID.randomUUID(), List.of(part))).toTheEnd();
    }

    public Heard say(String text) {
        return begin(text).toTheEnd();
    }

    public Heard begin(String text) {
        return post(body("m-" + UUID.randomUUID(), List.of(text(text))));
    }

    public Map<String, Object> body(String messageId, List<?> parts) {
        var body = new HashMap<>(fields);
        body.putAll(Map.of(
                "id",
                id,
                "trigger",
                "submit-message",
                "messages",
                List.of(Map.of("id", messageId, "role", "user", "parts", parts))));
        return body;
    }

    public Heard post(Object body) {
        return send(request("/chat").POST(HttpRequest.BodyPublishers.ofString(Json.write(body))));
    }

    public Heard resume() {
        return send(request("/chat/" + id + "/stream"));
    }

    public Heard resume(String reply) {
        return send(request("/chat/" + id + "/stream?message_id=" + reply));
    }

    public boolean stop() {
        return api.post("/chat/stop", Map.of("id", id)).path("stopped").asBoolean();
    }

    /** The text of each stored message, oldest first. */
    public List<String> history() {
        return api.items("/chats/" + id + "/messages").stream()
                .map(message -> message.path("parts")
                        .valueStream()
                        .map(part -> part.path("text").asString(""))
                        .collect(joining()))
                .toList();
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + api.port() + "/api/v1" + path))
                .header("Authorization", "Bearer " + api.token());
    }

    private static Heard send(HttpRequest.Builder request) {
        return new Heard(HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofLines())
                .join());
    }
}
