package steward.trials.bench;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import steward.app.stack.Part;
import steward.dispatch.Json;
import steward.domain.ApprovalId;
import steward.trials.Node;
import tools.jackson.databind.JsonNode;

/** Steward with a great deal open at once. */
record Load(Rig rig) {
    private static final int THINKING_MILLIS = 10_000;
    private static final int DECISIONS = 200;
    private static final Duration IDLE = Duration.ofSeconds(20);

    private record Card(ApprovalId id, JsonNode arguments) {}

    /** A repeated call here would mean that Temporal took a live attempt for dead. */
    void inFlight(int runs) throws IOException {
        int rounds = 7;
        var keys = new ConcurrentLinkedQueue<String>();
        Timings.closedLoop(4, Duration.ZERO, runs, () -> {
            String key = rig.newKey();
            keys.add(key);
            rig.start("bench", "rounds=" + rounds + " key=" + key + " latency=" + THINKING_MILLIS, 0);
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(4L * 5 * THINKING_MILLIS / runs));
        });
        Rig.await(() ->
                keys.stream().allMatch(key -> rig.world.trace(key).modelCalls.get() > rounds));
        rig.report("Model calls in flight at once", rig.world.mostCallsAtOnce());
        rig.report("  RSS MiB", Rig.residentMib(rig.servers.getLast()));
        var gaps = new Timings(
                keys.stream().flatMap(key -> rig.world.trace(key).gaps.stream()).toList(), 0);
        rig.report("  Added delay a step, p50 ms", gaps.millis(50));
        rig.report("  Added delay a step, p99 ms", gaps.millis(99));
        Rig.await(
                () -> rig.rest.get("/runs?status=running&limit=1").path("items").isEmpty());
        rig.report(
                "  Model calls repeated",
                keys.stream()
                        .mapToInt(key -> rig.world.trace(key).modelCalls.get() - rounds - 1)
                        .sum());
    }

    void waiting(int runs) throws IOException, SQLException {
        Timings.closedLoop(8, Duration.ZERO, runs, () -> {
            String key = rig.newKey();
            rig.start("publisher", "rounds=1 key=" + key + " gated", 0);
            Rig.await(() -> rig.world.trace(key).modelCalls.get() > 0);
        });
        Rig.await(
                () -> rig.rest.get("/runs?status=running&limit=1").path("items").isEmpty());
        awaitBacklog();
        Node server = rig.servers.getLast();
        double idle = percentOfACore(server, IDLE);
        rig.report(
                "Runs waiting for approval", rig.cluster.number("select count(*) from runs where status = 'waiting'"));
        rig.report("  Idle CPU, % of a core", idle);
        rig.report("  RSS MiB", Rig.residentMib(server));
        var cards = new ArrayList<>(rig.rest.list("/approvals?status=pending", Card.class));
        Collections.shuffle(cards, new Random(1));
        var resumed =
                new Timings(cards.stream().limit(DECISIONS).map(this::approve).toList(), 0);
        rig.report("  Decision to next model call, p50 ms", resumed.millis(50));
        rig.report("  Decision to next model call, p99 ms", resumed.millis(99));
    }

    /** The only worker is killed in a model call, with a second standing by. */
    void takeover() {
        Node first = rig.servers.getLast();
        String key = rig.newKey();
        rig.start("bench", "rounds=1000 key=" + key + " latency=200", 0);
        World.Trace trace = rig.world.trace(key);
        Rig.await(() -> trace.modelCalls.get() > 0);
        rig.addServer("worker");
        first.daemon().kill();
        long killed = System.nanoTime();
        Rig.await(() -> trace.lastAsked > killed + TimeUnit.MILLISECONDS.toNanos(100));
        rig.report("kill -9 to the next step on another worker, s", (trace.lastAsked - killed) / 1e9);
    }

    /** A run shows as waiting before its approval's workflow has started, and Temporal may be minutes behind with those. */
    private void awaitBacklog() {
        Node temporal = rig.cluster.part(Part.TEMPORAL);
        Rig.await(() -> percentOfACore(temporal, Duration.ofSeconds(5)) < 20);
    }

    private static double percentOfACore(Node node, Duration over) {
        Duration before = Rig.cpu(node);
        Uninterruptibles.sleepUninterruptibly(over);
        return 100.0 * Rig.cpu(node).minus(before).toMillis() / over.toMillis();
    }

    private long approve(Card card) {
        World.Trace trace = rig.world.trace(card.arguments().path("key").asString());
        long decided = System.nanoTime();
        rig.rest.post("/approvals/" + card.id() + "/decision", Json.object().put("decision", "approve"));
        Rig.await(() -> trace.modelCalls.get() > 1);
        return trace.lastAsked - decided;
    }
}
