package steward.dispatch.work;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.context.annotation.Profile;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import steward.dispatch.Outage;
import steward.dispatch.db.Database;
import steward.domain.work.Work;

/** Makes Temporal agree with PostgreSQL: sends the signals that were missed, and starts open work that has no workflow. */
@Component
@Profile("worker")
final class Reconciler {
    private static final int BATCH = 100;
    private static final Duration RETRY = Duration.ofSeconds(10);
    private static final Duration RECHECK = Duration.ofMinutes(2);

    private final Database db;
    private final Outbox outbox;
    private final Workflows workflows;
    private final Clock clock;
    private final Outage relaying = new Outage("Reading the outbox");
    private final Outage reading = new Outage("Reading the open work");
    private final Outage checking = new Outage("Checking that open work has workflows");

    Reconciler(Database db, Outbox outbox, Workflows workflows, Clock clock) {
        this.db = db;
        this.outbox = outbox;
        this.workflows = workflows;
        this.clock = clock;
    }

    @Scheduled(fixedDelay = 1000)
    void relaySignals() {
        Instant now = clock.instant();
        relaying.tolerate(() -> {
            for (var signal : db.list(
                    Outbox.Signal.class,
                    "select * from claim_due_signals(?, ?, ?)",
                    now,
                    now.plus(RETRY),
                    10 * BATCH)) {
                if (!outbox.deliver(signal)) {
                    return;
                }
            }
        });
    }

    /** A batch at a time, so that the cost stays level however much work is waiting. */
    @Scheduled(fixedDelay = 2000)
    void startMissingWorkflows() {
        reading.tolerate(() -> {
            Instant now = clock.instant();
            List<Work> due =
                    db.list(Work.class, "select * from claim_unchecked_work(?, ?, ?)", now, now.plus(RETRY), BATCH);
            if (due.isEmpty() || !checking.tolerate(() -> startMissing(due))) {
                return;
            }
            due.stream()
                    .collect(
                            Collectors.groupingBy(Work::workspaceId, Collectors.mapping(Work::id, Collectors.toList())))
                    .forEach((workspace, ids) -> db.runIn(
                            workspace,
                            () -> db.update(
                                    "update open_work set check_at = ? where id = any (?::uuid[])",
                                    now.plus(RECHECK),
                                    ids)));
        });
    }

    private void startMissing(List<Work> due) {
        Set<String> running = workflows.running(due);
        due.stream()
                .filter(work -> !running.contains(work.workflowId()) && stillOpen(work))
                .forEach(workflows::start);
    }

    private boolean stillOpen(Work work) {
        return db.in(work.workspaceId(), () -> db.exists("select from open_work where id = ?", work.id()));
    }
}
