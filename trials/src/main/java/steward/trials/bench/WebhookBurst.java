package steward.trials.bench;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import steward.testkit.webhooks.GitHubStandIn;
import steward.testkit.webhooks.SignedPost;
import tools.jackson.databind.JsonNode;

/** A burst of GitHub webhooks against a day's budget that covers only a part of it, and then against one that covers all. */
record WebhookBurst(Rig rig) {
    private static final int SENDERS = 64;
    private static final int TOKENS_A_WEBHOOK = 200;

    void measure(int count) throws SQLException {
        JsonNode hook = rig.rest.post("/webhooks", Map.of("kind", "github", "name", "Bench"));
        String firings = "/triggers/"
                + rig.rest
                        .post(
                                "/triggers",
                                Map.of("trigger", "issue.created", "actor_id", "bench", "instruction", "Read it."))
                        .path("id")
                        .asString()
                + "/firings?limit=1&status=";
        String spentToday = "select coalesce(sum(spent_tokens), 0) from accounts where kind = 'day'";
        double spentBefore = rig.cluster.number(spentToday);
        long room = (long) TOKENS_A_WEBHOOK * count;
        allowADay((long) spentBefore + room);

        var keys = new ConcurrentLinkedQueue<String>();
        var numbers = new AtomicInteger();
        Timings replies = Timings.closedLoop(SENDERS, Duration.ZERO, count, () -> {
            String key = rig.newKey();
            keys.add(key);
            String issue = GitHubStandIn.issueOpened(numbers.incrementAndGet(), "rounds=0 key=" + key)
                    .toString();
            var reply = SignedPost.github(hook.path("secret").asString(), "issues", issue)
                    .sendTo(rig.rest.server().resolve(hook.path("path").asString()));
            if (reply.statusCode() != 200) {
                throw new IllegalStateException("A webhook was refused: " + reply.body());
            }
        });
        rig.report("Webhooks sent by " + SENDERS + " senders", keys.size());
        rig.report("  Stored a second", replies.perSecond());
        rig.report("  Reply, p50 ms", replies.millis(50));
        rig.report("  Reply, p99 ms", replies.millis(99));

        Rig.await(() -> rig.rest.get("/notices").toString().contains("budget is spent") && none(firings + "started"));
        rig.report("  Handled when the day's budget ran out", count(keys, calls -> calls > 0));
        rig.report("  Spent, % of that budget", 100 * (rig.cluster.number(spentToday) - spentBefore) / room);

        long raised = System.nanoTime();
        allowADay(1_000_000_000_000L);
        rig.rest.post(firings.replaceFirst("firings.*", "retry"), Map.of());
        Rig.await(() -> none(firings + "waiting") && none(firings + "started"));
        rig.report("  The rest handled after a raise, s", (System.nanoTime() - raised) / 1e9);
        rig.report("  Lost", count(keys, calls -> calls == 0));
        rig.report("  Handled twice", count(keys, calls -> calls > 1));
    }

    private int count(Collection<String> keys, IntPredicate byModelCalls) {
        return (int) keys.stream()
                .mapToInt(key -> rig.world.trace(key).modelCalls.get())
                .filter(byModelCalls)
                .count();
    }

    private boolean none(String list) {
        return rig.rest.get(list).path("items").isEmpty();
    }

    private void allowADay(long tokens) {
        rig.rest.send("PUT", "/budgets", Map.of("day", Map.of("tokens", tokens)));
    }
}
