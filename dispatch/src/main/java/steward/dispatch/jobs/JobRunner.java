package steward.dispatch.jobs;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Profile;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import steward.dispatch.Outage;
import steward.dispatch.db.Database;
import steward.dispatch.work.Nudges;
import steward.domain.work.Work;

/** Works off the jobs of a lane. Temporal runs one stretch of a lane at a time, and starts another if its worker dies. */
@Component
@Profile("worker")
public final class JobRunner {
    /** Each is also a signal. After so many it takes no more jobs, so that the workflow can shed its history. */
    private static final int MOST_WAKE_UPS = 3000;

    private static final Duration POLL = Duration.ofSeconds(1);

    /** Shared by all workspaces, so that many floods together still leave room for runs. */
    private final Semaphore bulkSlots = new Semaphore(2 * Priority.LOW.slots(), true);

    private final Outage outage = new Outage("Looking for overdue jobs");
    private final Database db;
    private final Handlers handlers;
    private final Lanes lanes;
    private final Nudges nudges;
    private final Clock clock;

    JobRunner(Database db, Handlers handlers, Lanes lanes, Nudges nudges, Clock clock) {
        this.db = db;
        this.handlers = handlers;
        this.lanes = lanes;
        this.nudges = nudges;
        this.clock = clock;
    }

    /** Returns when the lane's next job is due, or null if it has none. Call with the lane's workspace in scope. */
    public @Nullable Instant workOff(Work work) throws InterruptedException {
        Lane lane = Lane.of(work);
        releaseAbandoned(lane);
        var changed = new Semaphore(0);
        var running = new AtomicInteger();
        var wakeUps = new AtomicInteger();
        // Platform threads: a job that computes would hold one of the few carriers that every run's virtual thread
        // needs.
        ExecutorService threads = Executors.newCachedThreadPool(
                Thread.ofPlatform().daemon().name("jobs-", 0).factory());
        try (var _ = nudges.listen(lane.id(), () -> {
            wakeUps.incrementAndGet();
            changed.release();
        })) {
            while (true) {
                int free = lane.priority().slots() - running.get();
                List<JobTry.Claim> claims = free > 0 && wakeUps.get() < MOST_WAKE_UPS ? claim(lane, free) : List.of();
                if (claims.isEmpty() && free == lane.priority().slots()) {
                    return nextDue(lane);
                }
                running.addAndGet(claims.size());
                claims.forEach(claim -> threads.execute(() -> {
                    try {
                        outage.tolerate(() -> db.runIn(lane.workspaceId(), () -> run(lane, claim)));
                    } finally {
                        running.decrementAndGet();
                        changed.release();
                    }
                }));
                var _ = changed.tryAcquire(POLL.toMillis(), TimeUnit.MILLISECONDS);
                changed.drainPermits();
            }
        } finally {
            threads.shutdownNow();
        }
    }

    @Scheduled(fixedDelay = 10, timeUnit = TimeUnit.SECONDS)
    void wakeOverdueLanes() {
        outage.tolerate(lanes::wakeOverdue);
    }

    private void run(Lane lane, JobTry.Claim claim) {
        if (lane.priority() != Priority.LOW) {
            handlers.run(claim);
            return;
        }
        bulkSlots.acquireUninterruptibly();
        try {
            handlers.run(claim);
        } finally {
            bulkSlots.release();
        }
    }

    /** No other stretch is alive, so a job marked as running has lost its worker. */
    private void releaseAbandoned(Lane lane) {
        db.update("update jobs set status = 'waiting' where status = 'running' and priority = ?", lane.priority());
    }

    /** One at a time, as each claim decides whether the next job of its key may start. */
    private List<JobTry.Claim> claim(Lane lane, int most) {
        return Stream.generate(() -> db.find(JobTry.Claim.class, """
                        update jobs set status = 'running', tries = tries + 1, epoch = epoch + 1 where id = (
                            select id from jobs job where status = 'waiting' and priority = ? and due_at <= ?
                              and not exists (select from jobs where status = 'running' and kind = job.kind and key = job.key)
                            order by due_at, id limit 1 for update skip locked)
                        returning *""", lane.priority(), clock.instant()))
                .limit(most)
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .toList();
    }

    /** A job that is due but was locked gets another look after a moment. */
    private @Nullable Instant nextDue(Lane lane) {
        return db.find(
                        Instant.class,
                        "select greatest(due_at, ?) from jobs where status = 'waiting' and priority = ? order by due_at limit 1",
                        clock.instant().plus(POLL),
                        lane.priority())
                .orElse(null);
    }
}
