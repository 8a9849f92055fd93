package steward.app.knowledge;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import steward.dispatch.Json;
import tools.jackson.databind.JsonNode;

/** OpenAI's embeddings endpoint. A vector counts its text's letters, and the reply lists them in reverse. */
final class EmbeddingsStandIn implements AutoCloseable {
    private static final String KEY = "sk-embeddings";

    private final List<String> texts = new CopyOnWriteArrayList<>();
    private final HttpServer server;
    private volatile boolean failing;
    private volatile boolean vectorless;
    private volatile boolean hung;

    EmbeddingsStandIn() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/v1/embeddings", this::answer);
        server.start();
    }

    Map<String, String> settings() {
        return Map.of(
                "OPENAI_API_KEY",
                KEY,
                "OPENAI_BASE_URL",
                "http://127.0.0.1:" + server.getAddress().getPort() + "/v1");
    }

    void failing(boolean now) {
        failing = now;
    }

    void leaveOutVectors() {
        vectorless = true;
    }

    void hung(boolean now) {
        hung = now;
    }

    List<String> texts() {
        return texts;
    }

    long tokens() {
        return tokens(texts);
    }

    private void answer(HttpExchange exchange) throws IOException {
        JsonNode request = Json.MAPPER.readTree(exchange.getRequestBody());
        List<String> input =
                request.path("input").valueStream().map(JsonNode::asString).toList();
        if (hung) {
            return;
        }
        if (failing) {
            refuse(exchange, 503, "The server is overloaded.");
        } else if (!("Bearer " + KEY).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
            refuse(exchange, 401, "Incorrect API key provided.");
        } else if (!request.path("model").asString().startsWith("text-embedding-")) {
            refuse(exchange, 404, "The model does not exist.");
        } else if (input.isEmpty() || input.size() > 2048 || input.contains("")) {
            refuse(exchange, 400, "'input' is invalid.");
        } else {
            texts.addAll(input);
            var data = IntStream.range(0, vectorless ? 0 : input.size())
                    .mapToObj(n -> Map.of("index", n, "embedding", letters(input.get(n))))
                    .toList();
            send(exchange, 200, Map.of("data", data.reversed(), "usage", Map.of("prompt_tokens", tokens(input))));
        }
    }

    private static long tokens(List<String> input) {
        return input.stream().mapToLong(text -> text.length() / 4 + 1).sum();
    }

    private static long[] letters(String text) {
        return IntStream.rangeClosed('a', 'z')
                .mapToLong(letter -> text.chars()
                        .filter(found -> Character.toLowerCase(found) == letter)
                        .count())
                .toArray();
    }

    private static void refuse(HttpExchange exchange, int status, String message) throws IOException {
        send(exchange, status, Map.of("error", Map.of("message", message)));
    }

    private static void send(HttpExchange exchange, int status, Object body) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(Json.MAPPER.writeValueAsBytes(body));
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
