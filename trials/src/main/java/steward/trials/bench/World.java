package steward.trials.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import steward.app.stack.Ports;
import steward.dispatch.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A model and an MCP tool that answer at once, so that what is timed is Steward. A task reads
 * {@code rounds=N key=K [latency=MS] [gated]}: N calls of a tool that returns 1 KB, and then {@code done K}.
 */
final class World implements AutoCloseable {
    static {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        System.setProperty("sun.net.httpserver.maxIdleConnections", "5000");
    }

    private static final Pattern TASK = Pattern.compile("rounds=(\\d+) key=(\\w+)(?: latency=(\\d+))?( gated)?");
    private static final String LAST_RESULT = "\"tool_call_id\":\"round";
    private static final String TOOLS = """
            {"tools": [{"name": "lookup", "description": "Fetch the rows of one step.", "annotations": {"readOnlyHint": true}, "inputSchema": %1$s},
                       {"name": "publish", "description": "Publish the rows of one step.", "inputSchema": %1$s}]}""".formatted("""
            {"type": "object", "properties": {"key": {"type": "string"}, "step": {"type": "integer"}}, "required": ["key", "step"]}""");

    /** What the world saw of one run. Times are those of {@link System#nanoTime}. */
    static final class Trace {
        final AtomicInteger modelCalls = new AtomicInteger();
        final AtomicInteger toolCalls = new AtomicInteger();
        /** From each reply to the next request. */
        final Queue<Long> gaps = new ConcurrentLinkedQueue<>();

        volatile long lastAsked;
        volatile long lastAnswered;
    }

    private final Map<String, Trace> traces = new ConcurrentHashMap<>();
    private final AtomicInteger thinking = new AtomicInteger();
    private final AtomicInteger mostThinking = new AtomicInteger();
    private final HttpServer server;

    World(int port) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral(Ports.LOOPBACK), port), 4096);
        server.setExecutor(Thread::startVirtualThread);
        server.createContext("/v1/chat/completions", this::model);
        server.createContext("/mcp", this::mcp);
        server.start();
    }

    String url(String path) {
        return "http://" + Ports.LOOPBACK + ":" + server.getAddress().getPort() + path;
    }

    Trace trace(String key) {
        return traces.computeIfAbsent(key, _ -> new Trace());
    }

    int mostCallsAtOnce() {
        return mostThinking.get();
    }

    /** It scans the request and does not parse it, so that a long transcript costs this side little. */
    private void model(HttpExchange exchange) throws IOException {
        long asked = System.nanoTime();
        String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        Matcher task = TASK.matcher(request);
        if (!task.find()) {
            throw new IOException("The request holds no task");
        }
        String key = task.group(2);
        Trace trace = trace(key);
        trace.lastAsked = asked;
        if (trace.modelCalls.getAndIncrement() > 0) {
            trace.gaps.add(asked - trace.lastAnswered);
        }
        int at = request.lastIndexOf(LAST_RESULT) + LAST_RESULT.length();
        int step =
                at < LAST_RESULT.length() ? 1 : Integer.parseInt(request.substring(at, request.indexOf('"', at))) + 1;
        if (task.group(3) != null) {
            mostThinking.accumulateAndGet(thinking.incrementAndGet(), Math::max);
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(Long.parseLong(task.group(3))));
            thinking.decrementAndGet();
        }
        String choice = step > Integer.parseInt(task.group(1))
                ? "\"delta\":{\"content\":\"done " + key + "\"},\"finish_reason\":\"stop\""
                : "\"delta\":{\"tool_calls\":[{\"index\":0,\"id\":\"round" + step
                        + "\",\"type\":\"function\",\"function\":{\"name\":\"world_"
                        + (task.group(4) == null ? "lookup" : "publish") + "\",\"arguments\":"
                        + Json.write(
                                Json.object().put("key", key).put("step", step).toString())
                        + "}}]},\"finish_reason\":\"tool_calls\"";
        trace.lastAnswered = System.nanoTime();
        reply(
                exchange,
                "text/event-stream",
                "data: {\"choices\":[{\"index\":0," + choice
                        + "}]}\n\ndata: {\"choices\":[],\"usage\":{\"prompt_tokens\":" + request.length() / 4
                        + ",\"completion_tokens\":16}}\n\ndata: [DONE]\n\n");
    }

    private void mcp(HttpExchange exchange) throws IOException {
        JsonNode request = Json.MAPPER.readTree(exchange.getRequestBody());
        String result = switch (request.path("method").asString("")) {
            case "initialize" ->
                "{\"protocolVersion\":\"2025-06-18\",\"capabilities\":{\"tools\":{}},\"serverInfo\":{\"name\":\"world\",\"version\":\"1\"}}";
            case "tools/list" -> TOOLS;
            case "tools/call" -> rows(request.at("/params/arguments"));
            default -> null;
        };
        if (result == null) {
            exchange.sendResponseHeaders(202, -1);
            exchange.close();
            return;
        }
        reply(
                exchange,
                "application/json",
                "{\"jsonrpc\":\"2.0\",\"id\":" + request.path("id") + ",\"result\":" + result + "}");
    }

    /** Random, so that storage cannot gain from compression. */
    private String rows(JsonNode arguments) {
        trace(arguments.path("key").asString()).toolCalls.incrementAndGet();
        byte[] noise = new byte[730];
        ThreadLocalRandom.current().nextBytes(noise);
        return "{\"content\":[{\"type\":\"text\",\"text\":"
                + Json.write(((ObjectNode) arguments).put("rows", noise).toString()) + "}]}";
    }

    private static void reply(HttpExchange exchange, String type, String body) throws IOException {
        byte[] bytes = body.getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", type);
        exchange.sendResponseHeaders(200, bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
