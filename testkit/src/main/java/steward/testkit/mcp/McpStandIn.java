package steward.testkit.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** An MCP server on loopback. It keeps sessions, pages its tools, and refuses a client that breaks the protocol. */
public final class McpStandIn implements AutoCloseable {
    private static final JsonMapper JSON = JsonMapper.shared();
    private static final String VERSION = "2025-06-18";
    private static final String SESSION = "Mcp-Session-Id";
    private static final int PAGE = 2;

    private record Tool(ObjectNode listed, Function<JsonNode, ToolReply> behaviour) {}

    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Map<String, Tool> tools = new ConcurrentSkipListMap<>();
    /** Whether each session has finished its handshake. */
    private final Map<String, Boolean> sessions = new ConcurrentHashMap<>();

    private final List<JsonNode> heard = new CopyOnWriteArrayList<>();
    private final List<JsonNode> calls = new CopyOnWriteArrayList<>();
    private final Semaphore pongs = new Semaphore(0);
    private volatile boolean streaming;
    private volatile @Nullable String key;
    private HttpServer server = listen(0);
    private final int port = server.getAddress().getPort();

    /** Beside /mcp, /page is a web page, /json some other API, and /moved redirects to /mcp. */
    public String url(String path) {
        return "http://127.0.0.1:" + port + path;
    }

    public McpStandIn tool(String name, boolean readOnly, String schema, Function<JsonNode, ToolReply> behaviour) {
        ObjectNode listed = object().put("name", name).put("description", "Does " + name + ".");
        listed.set("inputSchema", JSON.readTree(schema))
                .putObject("annotations")
                .put("readOnlyHint", readOnly);
        tools.put(name, new Tool(listed, behaviour));
        return this;
    }

    public void withdraw(String tool) {
        tools.remove(tool);
    }

    /** Answers calls with a stream of events, on which it first pings the client and waits for the answer. */
    public McpStandIn streaming(boolean on) {
        streaming = on;
        return this;
    }

    /** Wants this bearer token, and repeats a wrong one in its refusal, as careless servers do. */
    public McpStandIn requiring(String token) {
        key = token;
        return this;
    }

    public void forgetSessions() {
        sessions.clear();
    }

    public long heard(String method) {
        return heard.stream()
                .filter(message -> message.path("method").asString("").equals(method))
                .count();
    }

    /** The arguments of each call that a tool ran. */
    public List<JsonNode> calls() {
        return List.copyOf(calls);
    }

    public void goDown() {
        server.stop(0);
    }

    public void comeBack() {
        server = listen(port);
    }

    private HttpServer listen(int wanted) {
        try {
            var started = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), wanted), 256);
            started.setExecutor(threads);
            started.createContext("/mcp", this::serve);
            started.createContext("/page", exchange -> send(exchange, 200, "text/html", "<h1>Welcome</h1>"));
            started.createContext("/json", exchange -> send(exchange, 200, "application/json", "{\"ok\":true}"));
            started.createContext("/moved", exchange -> {
                exchange.getResponseHeaders().set("Location", url("/mcp"));
                send(exchange, 307, "text/plain", "");
            });
            started.start();
            return started;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            JsonNode message = JSON.readTree(exchange.getRequestBody().readAllBytes());
            heard.add(message);
            String session = header(exchange, SESSION);
            String method = message.path("method").asString("");
            if (key != null && !header(exchange, "Authorization").equals("Bearer " + key)) {
                refuse(
                        exchange,
                        401,
                        "Unknown token " + header(exchange, "Authorization").replace("Bearer ", ""));
            } else if (exchange.getRequestMethod().equals("DELETE")) {
                send(exchange, sessions.remove(session) == null ? 404 : 200, "text/plain", "");
            } else if (!header(exchange, "Accept").contains("application/json")
                    || !header(exchange, "Accept").contains("text/event-stream")) {
                refuse(exchange, 406, "Accept both JSON and events");
            } else if (!header(exchange, "Content-Type").startsWith("application/json")
                    || !message.path("jsonrpc").asString("").equals("2.0")) {
                refuse(exchange, 400, "Not JSON-RPC");
            } else if (method.equals("initialize")) {
                initialise(exchange, message);
            } else if (!sessions.containsKey(session)) {
                refuse(exchange, session.isEmpty() ? 400 : 404, "No such session");
            } else if (!header(exchange, "MCP-Protocol-Version").equals(VERSION)) {
                refuse(exchange, 400, "Not the agreed version");
            } else if (!message.has("id") || method.isEmpty()) {
                sessions.merge(session, method.equals("notifications/initialized"), Boolean::logicalOr);
                pongs.release(message.has("result") ? 1 : 0);
                send(exchange, 202, "text/plain", "");
            } else if (!sessions.getOrDefault(session, false)) {
                refuse(exchange, 400, "Not initialised");
            } else if (method.equals("tools/list")) {
                answer(
                        exchange,
                        reply(message)
                                .set("result", page(message.at("/params/cursor").asInt(0))));
            } else {
                call(exchange, message);
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private void initialise(HttpExchange exchange, JsonNode request) throws IOException {
        JsonNode params = request.path("params");
        if (!params.has("protocolVersion")
                || !params.has("capabilities")
                || !params.path("clientInfo").has("version")) {
            answer(exchange, error(request, "Incomplete initialize"));
            return;
        }
        String session = UUID.randomUUID().toString();
        sessions.put(session, false);
        exchange.getResponseHeaders().set(SESSION, session);
        ObjectNode result = object().put("protocolVersion", VERSION);
        result.putObject("capabilities").putObject("tools");
        result.putObject("serverInfo").put("name", "stand-in").put("version", "1");
        answer(exchange, reply(request).set("result", result));
    }

    private ObjectNode page(int from) {
        ObjectNode page = object();
        page.putArray("tools")
                .addAll(tools.values().stream()
                        .skip(from)
                        .limit(PAGE)
                        .map(Tool::listed)
                        .toList());
        return from + PAGE < tools.size() ? page.put("nextCursor", String.valueOf(from + PAGE)) : page;
    }

    private void call(HttpExchange exchange, JsonNode request) throws IOException, InterruptedException {
        Tool tool = tools.get(request.at("/params/name").asString(""));
        if (tool == null) {
            answer(exchange, error(request, "Unknown tool"));
            return;
        }
        calls.add(request.at("/params/arguments"));
        switch (tool.behaviour().apply(request.at("/params/arguments"))) {
            case ToolReply.Text(String text, boolean isError) -> {
                ObjectNode result = object().put("isError", isError);
                result.putArray("content").addObject().put("type", "text").put("text", text);
                if (streaming) {
                    stream(exchange, reply(request).set("result", result));
                } else {
                    answer(exchange, reply(request).set("result", result));
                }
            }
            case ToolReply.Status(int status) -> refuse(exchange, status, "Trouble");
            case ToolReply.Hang() -> Thread.sleep(Duration.ofMinutes(5));
            case ToolReply.Drop() -> {}
        }
    }

    /** The stream stays open after the reply, which the protocol allows. */
    private void stream(HttpExchange exchange, JsonNode reply) throws IOException, InterruptedException {
        exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
        exchange.sendResponseHeaders(200, 0);
        write(exchange, """
                id: 1
                data:

                : still here

                data: {"jsonrpc":"2.0","method":"notifications/progress","params":{}}

                data: {"jsonrpc":"2.0","id":"ping-1","method":"ping"}

                """);
        pongs.acquire();
        write(exchange, "event: message\r\ndata: " + reply.toPrettyString().replace("\n", "\r\ndata: ") + "\r\n\r\n");
        Thread.sleep(Duration.ofMinutes(5));
    }

    private static ObjectNode reply(JsonNode request) {
        return object().put("jsonrpc", "2.0").set("id", request.get("id"));
    }

    private static ObjectNode error(JsonNode request, String message) {
        return reply(request).set("error", object().put("code", -32602).put("message", message));
    }

    private static void answer(HttpExchange exchange, JsonNode reply) throws IOException {
        send(exchange, 200, "application/json", reply.toString());
    }

    private static void refuse(HttpExchange exchange, int status, String why) throws IOException {
        send(exchange, status, "application/json", error(object(), why).toString());
    }

    private static void send(HttpExchange exchange, int status, String type, String body) throws IOException {
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", type);
            exchange.sendResponseHeaders(status, body.isEmpty() ? -1 : body.getBytes(UTF_8).length);
            if (!body.isEmpty()) {
                write(exchange, body);
            }
        }
    }

    private static void write(HttpExchange exchange, String text) throws IOException {
        exchange.getResponseBody().write(text.getBytes(UTF_8));
        exchange.getResponseBody().flush();
    }

    private static String header(HttpExchange exchange, String name) {
        return requireNonNullElse(exchange.getRequestHeaders().getFirst(name), "");
    }

    private static ObjectNode object() {
        return JSON.createObjectNode();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
