package steward.dispatch.runs;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import steward.dispatch.Outage;
import steward.dispatch.db.Database;
import steward.dispatch.work.Nudges;
import steward.domain.RunId;
import steward.domain.run.Step;
import steward.domain.run.StepKey;
import steward.domain.run.Transcript;

/** Claims runs for this process, and aborts the attempts that go stale. */
@Component
public final class Attempts {
    private record Epoch(RunId id, int epoch) {}

    private final Set<Attempt> live = ConcurrentHashMap.newKeySet();
    private final Outage watching = new Outage("Watching for stopped runs");
    private final Database db;
    private final Journal journal;
    private final Prefixes prefixes;
    private final Nudges nudges;

    Attempts(Database db, Journal journal, Prefixes prefixes, Nudges nudges) {
        this.db = db;
        this.journal = journal;
        this.prefixes = prefixes;
        this.nudges = nudges;
    }

    /** Raises the epoch, which fences every earlier attempt, and does the work. Empty if the run has ended. */
    public <T> Optional<T> claim(RunId id, Function<Attempt, T> work) {
        return db.find(
                        Run.class,
                        "update runs set status = 'running', waiting_on = null, " + Runs.FENCE
                                + " where id = ? and ended_at is null returning *",
                        id)
                .map(run -> watch(open(run), work));
    }

    private Attempt open(Run run) {
        List<Step> steps = run.epoch() == 1 ? List.of() : journal.after(run.id(), StepKey.TASK, Integer.MAX_VALUE);
        return new Attempt(
                run, prefixes.load(run.prefix()), new Transcript(run.input(), run.createdAt(), steps), db, journal);
    }

    private <T> T watch(Attempt attempt, Function<Attempt, T> work) {
        live.add(attempt);
        try (var _ = nudges.listen(attempt.run().id().value(), attempt::abort)) {
            return work.apply(attempt);
        } finally {
            live.remove(attempt);
        }
    }

    /** For the nudges that were lost. */
    @Scheduled(fixedDelay = 1000)
    void abortStaleAttempts() {
        if (live.isEmpty()) {
            return;
        }
        watching.tolerate(() -> live.stream()
                .collect(Collectors.groupingBy(attempt -> attempt.run().workspaceId()))
                .forEach((workspace, attempts) -> {
                    List<RunId> ids =
                            attempts.stream().map(attempt -> attempt.run().id()).toList();
                    Set<Epoch> current = Set.copyOf(db.in(
                            workspace,
                            () -> db.list(Epoch.class, "select id, epoch from runs where id = any (?::uuid[])", ids)));
                    attempts.stream()
                            .filter(attempt -> !current.contains(
                                    new Epoch(attempt.run().id(), attempt.run().epoch())))
                            .forEach(Attempt::abort);
                }));
    }
}
