package steward.trials.chaos;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.util.concurrent.Uninterruptibles;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import steward.trials.Rest;

/** The person: starts and cancels work, and decides cards, all through the REST API. */
final class Owner implements AutoCloseable {
    private static final Duration GLANCE = Duration.ofMillis(700);
    private static final Duration CADENCE = Duration.ofSeconds(20);

    enum Choice {
        APPROVE,
        REJECT,
        EDIT
    }

    private record Budget(BigDecimal usd) {}

    private record NewRun(String agent, String input, Budget budget) {}

    private record NewMission(String lead, String goal, Duration cadence, Budget budget) {}

    private record Decision(
            Choice decision,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Letter arguments) {}

    private final Rest rest;
    private final Evidence evidence;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Queue<CompletableFuture<Void>> requests = new ConcurrentLinkedQueue<>();
    private final Set<String> handled = new HashSet<>();
    private final CompletableFuture<Void> watching;

    Owner(Rest rest, Evidence evidence) {
        this.rest = rest;
        this.evidence = evidence;
        watching = CompletableFuture.runAsync(this::watch, threads);
    }

    /** In the background, within a few seconds. */
    void start(Job job) {
        evidence.jobs.put(job.number(), job);
        String path = job.isMission() ? "/missions" : "/runs";
        String task = job.root().name();
        var budget = new Budget(job.budget());
        later(job.kind() == Job.Kind.BAIT ? 0 : job.root().chance("start", 4000), () -> {
            String id = rest.post(
                            path,
                            job.isMission()
                                    ? new NewMission(Staff.AGENT, task, CADENCE, budget)
                                    : new NewRun(Staff.AGENT, task, budget))
                    .path("id")
                    .asString();
            evidence.acknowledged.put(job, id);
            if (job.isCancelled()) {
                later(job.root().chance("cancel", 8000), () -> unlessOvertaken(path + "/" + id + "/cancel", Map.of()));
            }
        });
    }

    /** Returns once all that was asked so far has its answer, and throws if anything was refused. */
    void awaitRequests() {
        for (var request = requests.poll(); request != null; request = requests.poll()) {
            request.join();
        }
        if (watching.isDone()) {
            watching.join();
        }
    }

    private void watch() {
        while (!threads.isShutdown()) {
            for (Standing.Card card : rest.list("/approvals?status=pending", Standing.Card.class)) {
                if (handled.add(card.id())) {
                    Task task = evidence.taskNamedIn(card.arguments().to());
                    later(task.chance("think", 1000), () -> decide(card, task));
                }
            }
            evidence.acknowledged.forEach((job, id) -> {
                if (job.kind() == Job.Kind.TIGHT_MISSION && !handled.contains(id) && isPaused(id)) {
                    handled.add(id);
                    later(0, () -> unlessOvertaken("/missions/" + id + "/cancel", Map.of()));
                }
            });
            Uninterruptibles.sleepUninterruptibly(GLANCE);
        }
    }

    private boolean isPaused(String mission) {
        return rest.get("/missions/" + mission).path("paused_by").asString("").equals("mission_budget");
    }

    private void decide(Standing.Card card, Task task) {
        String path = "/approvals/" + card.id() + "/decision";
        Letter shown = card.arguments();
        if (card.kind().equals("resend")) {
            Choice choice = evidence.hasMailFor(shown.to()) ? Choice.REJECT : Choice.APPROVE;
            if (unlessOvertaken(path, new Decision(choice, null))) {
                evidence.resendsDecided.add(choice);
            }
            return;
        }
        Choice choice = choiceFor(task);
        Letter letter =
                choice == Choice.EDIT ? new Letter(shown.to(), "Our better offer", shown.body() + " Edited.") : shown;
        boolean fresh = choice != Choice.REJECT && evidence.approved.add(letter);
        if (unlessOvertaken(path, new Decision(choice, choice == Choice.EDIT ? letter : null))) {
            evidence.decided.put(task, choice);
        } else if (fresh) {
            evidence.approved.remove(letter);
        }
    }

    private static Choice choiceFor(Task task) {
        return switch (task.job().kind() == Job.Kind.BAIT ? -1 : task.chance("decision", 5)) {
            case 0 -> Choice.REJECT;
            case 1 -> Choice.EDIT;
            default -> Choice.APPROVE;
        };
    }

    /** False if the card or the work had ended meanwhile. */
    private boolean unlessOvertaken(String path, Object body) {
        try {
            rest.post(path, body);
            return true;
        } catch (Rest.Refused refused) {
            if (refused.status() == 409) {
                return false;
            }
            throw refused;
        }
    }

    private void later(int millis, Runnable request) {
        requests.add(CompletableFuture.runAsync(
                () -> {
                    Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(millis));
                    request.run();
                },
                threads));
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
