package steward.dispatch.jobs;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;
import steward.dispatch.Outage;
import steward.dispatch.db.Database;
import steward.dispatch.work.Nudges;
import steward.dispatch.work.Workflows;

/** Starts or wakes the workflows of lanes. A call that is lost is made up for, as the rows show what is overdue. */
@Component
final class Lanes {
    private static final long FIRST_PAUSE_MILLIS = 25;
    private static final long LONGEST_PAUSE_MILLIS = 400;
    private static final Duration OVERDUE = Duration.ofSeconds(5);

    /** The lanes being called, and whether each needs a further call. */
    private final Map<Lane, Boolean> calling = new ConcurrentHashMap<>();

    private final Outage outage = new Outage("Waking background jobs");
    private final Database db;
    private final Workflows workflows;
    private final Nudges nudges;
    private final Clock clock;

    Lanes(Database db, Workflows workflows, Nudges nudges, Clock clock) {
        this.db = db;
        this.workflows = workflows;
        this.nudges = nudges;
        this.clock = clock;
    }

    /** Does not block. A burst of calls becomes a few signals. */
    void wake(Lane lane) {
        if (calling.put(lane, true) != null) {
            return;
        }
        Thread.startVirtualThread(() -> {
            long pause = FIRST_PAUSE_MILLIS;
            do {
                calling.put(lane, false);
                outage.tolerate(() -> {
                    nudges.send(lane.id());
                    workflows.startOrWake(lane.work());
                });
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(pause));
                pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS);
            } while (!calling.remove(lane, false));
        });
    }

    void wakeOverdue() {
        db.list(Lane.class, "select * from busy_job_lanes(?)", clock.instant().minus(OVERDUE))
                .forEach(this::wake);
    }
}
