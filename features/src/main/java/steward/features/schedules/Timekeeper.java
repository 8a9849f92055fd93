package steward.features.schedules;

import com.google.common.collect.Comparators;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.springframework.stereotype.Component;
import steward.dispatch.Audit;
import steward.dispatch.db.Database;
import steward.dispatch.work.Outbox;
import steward.domain.ScheduleId;
import steward.domain.work.Wait;

/** Decides when a slot is fired. A firing and the move to the next slot commit together, so a retry repeats neither. */
@Component
public final class Timekeeper {
    private static final Duration LATE_AFTER = Duration.ofMinutes(1);
    private static final Duration CATCH_UP_GAP = Duration.ofSeconds(3);
    private static final Duration LOOK_AGAIN = Duration.ofSeconds(30);

    private final Database db;
    private final Schedules schedules;
    private final SlotStarter starter;
    private final Outbox outbox;
    private final Audit audit;
    private final Clock clock;

    Timekeeper(Database db, Schedules schedules, SlotStarter starter, Outbox outbox, Audit audit, Clock clock) {
        this.db = db;
        this.schedules = schedules;
        this.starter = starter;
        this.outbox = outbox;
        this.audit = audit;
        this.clock = clock;
    }

    /** Call in a transaction. Returns what to wait for, or nothing once the schedule needs no workflow. */
    public Optional<Wait> fireIfDue(ScheduleId id) {
        Schedule schedule = schedules.lock(id);
        Instant now = clock.instant();
        Instant slot = schedule.nextRun();
        if (slot != null && !slot.isAfter(now)) {
            // Asked first, so that what a pause has held queues up when it ends.
            Optional<String> obstacle = starter.obstacle(schedule);
            if (obstacle.isPresent()) {
                return Optional.of(new Wait(obstacle.get(), now.plus(LOOK_AGAIN)));
            }
            boolean late = slot.plus(LATE_AFTER).isBefore(now);
            Instant turn = late && schedule.mayCallAModel() ? turnToCatchUp(schedule, slot, now) : now;
            if (turn.isAfter(now)) {
                return Optional.of(new Wait("its turn to catch up", turn));
            }
            // Counting from now folds every missed slot into this one firing.
            db.update(
                    "update schedules set next_run = ? where id = ?",
                    schedule.timing().after(now).orElse(null),
                    id);
            starter.fire(schedules.lock(id), slot, late);
            schedule = schedules.lock(id);
        }
        if (!schedules.needsWorkflow(schedule)) {
            outbox.close(id.value());
            return Optional.empty();
        }
        return Optional.of(new Wait("the next slot", schedule.nextRun()));
    }

    /** For a cancel in the Temporal UI. */
    public void pause(ScheduleId id) {
        Schedule schedule = schedules.lock(id);
        if (schedule.nextRun() != null) {
            schedules.switchOff(schedule, Schedule.Status.PAUSED, "Its workflow was cancelled in Temporal.");
            audit.recordOwn("pause_schedule", id, null);
        }
    }

    /** Late jobs queue up, each a little after the last. A turn that was itself missed is given afresh. */
    private Instant turnToCatchUp(Schedule schedule, Instant slot, Instant now) {
        Instant given = schedule.catchUpAt();
        if (given != null && given.isAfter(slot) && given.plus(LATE_AFTER).isAfter(now)) {
            return given;
        }
        db.lock("catch up " + db.workspace());
        Instant turn = db.find(
                        Instant.class,
                        "select catch_up_at from schedules where catch_up_at is not null order by 1 desc limit 1")
                .map(last -> Comparators.max(now, last.plus(CATCH_UP_GAP)))
                .orElse(now);
        db.update("update schedules set catch_up_at = ? where id = ?", turn, schedule.id());
        return turn;
    }
}
