package steward.trials.bench;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.Stream;
import steward.dispatch.Json;
import steward.domain.budget.Budget;
import steward.domain.budget.Budgets;
import steward.trials.Cluster;
import steward.trials.Node;
import steward.trials.Rest;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A Steward with every safety feature on, set up through its API to work against the world. */
final class Rig implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(30);

    final Cluster cluster;
    final World world;
    final Rest rest;
    final List<Node> servers = new ArrayList<>();
    private final ObjDoubleConsumer<String> figures;
    private final AtomicInteger keys = new AtomicInteger();

    Rig(int worldPort, ObjDoubleConsumer<String> figures, String... roles) throws IOException {
        this.figures = figures;
        world = new World(worldPort);
        cluster = Cluster.start();
        Stream.of(roles).forEach(this::addServer);
        rest = cluster.rest();
        var room = new Budget(null, 1_000_000_000_000L);
        rest.send("PUT", "/budgets", new Budgets(room, null, room));
        rest.post(
                "/mcp-servers",
                Json.object().put("name", "world").put("url", world.url("/mcp")).put("trust_hints", true));
        hire("bench", "world_lookup");
        hire("publisher", "world_publish");
    }

    Node addServer(String role) {
        Node server = cluster.addServer(
                role + servers.size(),
                role,
                Map.of(
                        "AGENT_MODEL",
                        "openai/bench",
                        "OPENAI_BASE_URL",
                        world.url("/v1"),
                        "OPENAI_API_KEY",
                        "bench",
                        "JDK_JAVA_OPTIONS",
                        System.getenv().getOrDefault("BENCH_JAVA_OPTIONS", "")));
        server.awaitUp();
        servers.add(server);
        return server;
    }

    void report(String measure, double value) {
        figures.accept(measure, value);
    }

    String newKey() {
        return "k" + keys.incrementAndGet();
    }

    /** Runs to the end, and checks the answer and that each call was made exactly once. */
    void run(int rounds) {
        String key = newKey();
        JsonNode run = start("bench", "rounds=" + rounds + " key=" + key, 600);
        World.Trace seen = world.trace(key);
        if (!run.path("output").asString("").equals("done " + key)
                || seen.modelCalls.get() != rounds + 1
                || seen.toolCalls.get() != rounds) {
            throw new IllegalStateException("A run made " + seen.modelCalls + " model calls and " + seen.toolCalls
                    + " tool calls, and ended as " + run);
        }
    }

    JsonNode start(String agent, String task, int waitSeconds) {
        return rest.post(
                "/runs?wait=" + waitSeconds, Json.object().put("agent", agent).put("input", task));
    }

    static void await(BooleanSupplier condition) {
        long giveUp = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() > giveUp) {
                throw new IllegalStateException("The work did not get there in " + PATIENCE.toMinutes() + " minutes");
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
        }
    }

    static Duration cpu(Node node) {
        return ProcessHandle.of(node.daemon().pid().orElseThrow())
                .orElseThrow()
                .info()
                .totalCpuDuration()
                .orElseThrow();
    }

    static double residentMib(Node node) throws IOException {
        try (var output = new ProcessBuilder(
                        "ps",
                        "-o",
                        "rss=",
                        "-p",
                        node.daemon().pid().orElseThrow().toString())
                .start()
                .inputReader()) {
            return Double.parseDouble(output.readAllAsString()) / 1024;
        }
    }

    private void hire(String id, String tool) {
        ObjectNode agent = Json.object()
                .put("id", id)
                .put("name", id)
                .put("role_id", "specialist")
                .put("prompt", "Call the tool until you are done.")
                .put("max_steps", 1000);
        agent.putArray("tools").add(tool);
        rest.post("/agents", agent);
    }

    @Override
    public void close() {
        cluster.close();
        world.close();
    }
}
