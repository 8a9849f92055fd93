package steward.testkit.webhooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import tools.jackson.databind.json.JsonMapper;

/** A server on loopback that takes JSON posts. */
public abstract class StandInServer implements AutoCloseable {
    static final JsonMapper JSON = JsonMapper.shared();

    /** For {@link #failNext}: takes the request, and then hangs up with no answer. */
    public static final int HANG_UP = 0;

    record Reply(int status, String body) {}

    private final Queue<Integer> faults = new ConcurrentLinkedQueue<>();
    private final HttpServer server;

    StandInServer() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::serve);
        server.start();
    }

    /** @param failing whether the request will be answered with an error */
    abstract Reply take(HttpExchange request, String body, boolean failing);

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** Each status answers one request. */
    public void failNext(Integer... statuses) {
        faults.addAll(List.of(statuses));
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Integer fault = faults.poll();
            Reply reply = exchange.getRequestMethod().equals("POST")
                    ? take(
                            exchange,
                            new String(exchange.getRequestBody().readAllBytes(), UTF_8),
                            fault != null && fault != HANG_UP)
                    : new Reply(405, "{}");
            if (fault == null || fault != HANG_UP) {
                exchange.sendResponseHeaders(fault == null ? reply.status() : fault, 0);
                exchange.getResponseBody().write(reply.body().getBytes(UTF_8));
            }
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
