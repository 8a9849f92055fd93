package steward.trials.bench;

import com.google.common.util.concurrent.Uninterruptibles;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import steward.dispatch.Json;
import tools.jackson.databind.node.ObjectNode;

/** How much later a chat's first word arrives than the same word straight from the model. */
final class FirstToken {
    private static final String TASK = "rounds=0 key=chat";
    private static final String FIRST_WORD = "done chat";
    private static final int TURNS_A_CHAT = 10;
    private static final int SAMPLES = 50;

    /** A person reads before writing again. The chat is indexed and titled meanwhile. */
    private static final Duration PAUSE = Duration.ofMillis(150);

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final AtomicInteger turns = new AtomicInteger();
    private final Rig rig;

    FirstToken(Rig rig) {
        this.rig = rig;
    }

    void measure(Duration warmup) {
        Timings.closedLoop(1, warmup, 1, () -> {
            direct();
            chat("bench");
            chat("atlas");
        });
        double direct = sample(this::direct).millis(50);
        rig.report("First token from the model directly, p50 ms", direct);
        for (String agent : List.of("bench", "atlas")) {
            Timings chats = sample(() -> chat(agent));
            String who = agent.equals("atlas") ? "the front door" : "a named agent";
            rig.report("  later by, from " + who + " in a chat, p50 ms", chats.millis(50) - direct);
            rig.report("  later by, from " + who + " in a chat, p95 ms", chats.millis(95) - direct);
        }
    }

    private static Timings sample(LongSupplier one) {
        long began = System.nanoTime();
        var nanos = new ArrayList<Long>();
        while (nanos.size() < SAMPLES) {
            Uninterruptibles.sleepUninterruptibly(PAUSE);
            nanos.add(one.getAsLong());
        }
        return new Timings(nanos, System.nanoTime() - began);
    }

    private long direct() {
        ObjectNode body = Json.object().put("model", "bench").put("stream", true);
        body.putArray("messages").addObject().put("role", "user").put("content", TASK);
        return untilFirstWord(HttpRequest.newBuilder(URI.create(rig.world.url("/v1/chat/completions"))), body);
    }

    private long chat(String agent) {
        int turn = turns.getAndIncrement();
        ObjectNode body = Json.object().put("id", "chat-" + turn / TURNS_A_CHAT).put("agent", agent);
        body.putArray("messages")
                .addObject()
                .put("id", "m" + turn)
                .put("role", "user")
                .putArray("parts")
                .addObject()
                .put("type", "text")
                .put("text", TASK);
        return untilFirstWord(
                HttpRequest.newBuilder(rig.rest.server().resolve("/api/v1/chat"))
                        .header("Authorization", "Bearer " + rig.rest.token()),
                body);
    }

    /** In nanoseconds. It reads the stream to its end, so that the next message finds this one answered. */
    private long untilFirstWord(HttpRequest.Builder to, ObjectNode body) {
        HttpRequest request =
                to.POST(HttpRequest.BodyPublishers.ofString(body.toString())).build();
        long began = System.nanoTime();
        try (Stream<String> lines = http.sendAsync(request, HttpResponse.BodyHandlers.ofLines())
                .join()
                .body()) {
            List<Long> arrivals = lines.filter(line -> line.contains(FIRST_WORD))
                    .map(_ -> System.nanoTime() - began)
                    .toList();
            if (arrivals.size() != 1) {
                throw new IllegalStateException(request + " gave the answer " + arrivals.size() + " times");
            }
            return arrivals.getFirst();
        }
    }
}
