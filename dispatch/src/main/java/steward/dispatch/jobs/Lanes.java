package steward.dispatch.jobs;

import static java.util.Objects.requireNonNull;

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
    private static final long PAUSE_MILLIS_A_WISH = 50;
    private static final long LONGEST_PAUSE_MILLIS = 400;
    private static final Duration OVERDUE = Duration.ofSeconds(5);

    /** The lanes being called, each with one for the call under way and one for every wish that came after it. */
    private final Map<Lane, Integer> calling = new ConcurrentHashMap<>();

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

    /** Does not block. The more wishes a call has served, the longer the next waits, so a burst becomes a few signals. */
    void wake(Lane lane) {
        if (calling.merge(lane, 1, Integer::sum) > 1) {
            return;
        }
        Thread.startVirtualThread(() -> {
            do {
                int wishes = Math.max(1, requireNonNull(calling.put(lane, 1)) - 1);
                outage.tolerate(() -> {
                    nudges.send(lane.id());
                    workflows.startOrWake(lane.work());
                });
                Uninterruptibles.sleepUninterruptibly(
                        Duration.ofMillis(Math.min(wishes * PAUSE_MILLIS_A_WISH, LONGEST_PAUSE_MILLIS)));
            } while (!calling.remove(lane, 1));
        });
    }

    void wakeOverdue() {
        db.list(Lane.class, "select * from busy_job_lanes(?)", clock.instant().minus(OVERDUE))
                .forEach(this::wake);
    }
}
