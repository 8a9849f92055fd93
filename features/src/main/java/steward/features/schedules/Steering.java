package steward.features.schedules;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.Caller;
import steward.dispatch.db.Database;
import steward.domain.Refusal;
import steward.domain.ScheduleId;

/** The checks before a caller changes a schedule that exists. */
@Component
final class Steering {
    private final Database db;
    private final Schedules schedules;
    private final Mandates mandates;
    private final WakeBreaker breaker;

    Steering(Database db, Schedules schedules, Mandates mandates, WakeBreaker breaker) {
        this.db = db;
        this.schedules = schedules;
        this.mandates = mandates;
        this.breaker = breaker;
    }

    Schedule lock(ScheduleId id, Caller caller) {
        return undeleted(Mandates.visible(schedules.lock(id), caller));
    }

    static Schedule undeleted(Schedule schedule) {
        if (schedule.status() == Schedule.Status.CANCELLED) {
            throw Refusal.notFound("schedule", schedule.id());
        }
        return schedule;
    }

    static Schedule accepted(Schedule schedule) {
        if (schedule.status() == Schedule.Status.DETECTED) {
            throw Refusal.conflict("This is only a suggestion. An owner accepts or declines it under /habits.");
        }
        return schedule;
    }

    /** Makes a change that leads to firings, unless it would widen the caller's bounds or let it wake itself. */
    ScheduleView setToWork(Schedule schedule, @Nullable String agent, Caller caller, Supplier<Schedule> change) {
        return ScheduleView.of(
                breaker.tripIfWaking(agent, mandates.of(caller, schedule.id()), caller)
                        .orElseGet(() -> {
                            mandates.requireWithinBounds(schedule, caller);
                            Schedule changed = change.get();
                            mandates.noteWakers(changed, caller);
                            return changed;
                        }),
                db);
    }
}
