package steward.app.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import steward.app.stack.Ports;
import steward.dispatch.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Serves the {@link Script} on loopback in OpenAI's chat-completions format, so the server treats it as any model. */
final class ScriptedModel implements AutoCloseable {
    private final HttpServer server;
    private final String key = UUID.randomUUID().toString();

    ScriptedModel() throws IOException {
        server = HttpServer.create(Ports.address(0), 0, "/v1/chat/completions", this::answer);
        server.start();
    }

    Map<String, String> settings() {
        var url = "http://" + Ports.LOOPBACK + ":" + server.getAddress().getPort() + "/v1";
        return Map.of("AGENT_MODEL", "openai/scripted", "OPENAI_BASE_URL", url, "OPENAI_API_KEY", key);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            if (!("Bearer " + key).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
                exchange.sendResponseHeaders(401, -1);
                return;
            }
            var request = exchange.getRequestBody().readAllBytes();
            var reply =
                    Script.replyTo(conversation(Json.MAPPER.readTree(request).path("messages")));
            var stream = Stream.of(
                    chunk(delta(reply), null),
                    chunk(Json.object(), reply.calls().isEmpty() ? "stop" : "tool_calls"),
                    usage(request.length, reply),
                    "[DONE]");
            exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody()
                    .write(stream.map(event -> "data: " + event + "\n\n")
                            .collect(joining())
                            .getBytes(UTF_8));
        }
    }

    private static Script.Conversation conversation(JsonNode messages) {
        Function<String, List<String>> said = role -> messages.valueStream()
                .filter(message -> message.path("role").asString().equals(role))
                .map(message -> message.path("content"))
                .map(content -> content.isString() ? content.asString() : content.toString())
                .toList();
        return new Script.Conversation(
                String.join("\n", said.apply("user")), said.apply("assistant").size(), said.apply("tool"));
    }

    private static ObjectNode delta(Script.Reply reply) {
        var delta = Json.object().put("role", "assistant").put("content", reply.text());
        for (int i = 0; i < reply.calls().size(); i++) {
            delta.withArrayProperty("tool_calls")
                    .addObject()
                    .put("index", i)
                    .put("id", UUID.randomUUID().toString())
                    .put("type", "function")
                    .putObject("function")
                    .put("name", reply.calls().get(i).tool())
                    .put("arguments", Json.write(reply.calls().get(i).arguments()));
        }
        return delta;
    }

    private static String chunk(ObjectNode delta, @Nullable String finishReason) {
        var chunk = Json.object().put("object", "chat.completion.chunk").put("model", "scripted");
        chunk.putArray("choices")
                .addObject()
                .put("index", 0)
                .put("finish_reason", finishReason)
                .set("delta", delta);
        return chunk.toString();
    }

    /** A script has no tokens, so four bytes count as one. */
    private static String usage(int requestBytes, Script.Reply reply) {
        int input = requestBytes / 4;
        int output = Json.write(reply).length() / 4;
        var chunk = Json.object();
        chunk.putArray("choices");
        chunk.putObject("usage")
                .put("prompt_tokens", input)
                .put("completion_tokens", output)
                .put("total_tokens", input + output);
        return chunk.toString();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
