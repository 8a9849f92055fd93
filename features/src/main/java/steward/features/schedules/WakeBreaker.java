package steward.features.schedules;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.Audit;
import steward.dispatch.Caller;
import steward.dispatch.notices.Notices;

/** Stops a schedule whose runs would keep themselves going. */
@Component
final class WakeBreaker {
    private final Schedules schedules;
    private final Notices notices;
    private final Audit audit;

    WakeBreaker(Schedules schedules, Notices notices, Audit audit) {
        this.schedules = schedules;
        this.notices = notices;
        this.audit = audit;
    }

    /**
     * Trips if a scheduled run is about to set to work an agent that led to it, itself included. A refusal would undo
     * the pause and the notice, so the caller answers with the stopped schedule instead.
     *
     * @param mandate the caller's own
     */
    Optional<Schedule> tripIfWaking(@Nullable String agent, Mandate mandate, Caller caller) {
        if (agent == null || !mandate.wakers().contains(agent) || !(caller instanceof Caller.Agent(var run, var _))) {
            return Optional.empty();
        }
        Schedule own = schedules.lock(schedules.behind(run).orElseThrow().id());
        String why = "A run of this schedule tried to wake " + agent
                + " again, which could go on for ever. That was not done.";
        boolean pausing = own.nextRun() != null;
        notices.post(
                "breaker:" + run.rootId(),
                "Stopped a loop: " + own.title(),
                why + (pausing ? " The schedule is paused: reword its task, then resume it." : ""),
                null,
                null);
        audit.recordOwn("trip_schedule_breaker", own.id(), run.id());
        return Optional.of(schedules.switchOff(own, pausing ? Schedule.Status.PAUSED : own.status(), why));
    }
}
