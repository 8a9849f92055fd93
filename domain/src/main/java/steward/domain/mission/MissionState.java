package steward.domain.mission;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import steward.domain.RunId;
import steward.domain.work.Wait;

/**
 * The facts that decide a mission's next step.
 *
 * @param cycles oldest first: the latest, and every earlier one that still lacks its closing report
 * @param steered whether there is steering that no lead has seen
 */
public record MissionState(
        Instant startedAt,
        Instant endsAt,
        Duration cadence,
        @Nullable Ending ending,
        @Nullable Wait pause,
        boolean goalMet,
        boolean steered,
        List<Cycle> cycles) {

    public enum ReportKind {
        /** The next cycle is due and this one's work goes on. */
        INTERIM,
        CYCLE,
        FINAL
    }

    /** @param stalled whether its lead is waiting for a model to answer */
    public record Cycle(
            int number,
            RunId leadRunId,
            Instant startedAt,
            boolean workEnded,
            boolean stalled,
            @Nullable ReportKind reported) {}

    public MissionStep next(Instant now) {
        if (ending != null) {
            return new MissionStep.End(ending);
        }
        if (!now.isBefore(endsAt)) {
            return new MissionStep.End(goalMet ? Ending.GOAL_MET : Ending.OUT_OF_TIME);
        }
        Cycle latest = cycles.isEmpty() ? null : cycles.getLast();
        Instant nextCycle = latest == null ? startedAt : slotAfter(latest.startedAt());
        boolean due = !now.isBefore(nextCycle);
        if (goalMet && !steered && latest != null && (latest.workEnded() || due)) {
            return new MissionStep.End(Ending.GOAL_MET);
        }
        for (Cycle cycle : cycles) {
            if (cycle.workEnded() && cycle.reported() != ReportKind.CYCLE) {
                return new MissionStep.ReportCycle(cycle.number());
            }
        }
        if (pause != null) {
            return new MissionStep.Rest("paused", new Wait(pause.on(), Wait.earlier(pause.until(), endsAt)));
        }
        if (latest == null) {
            return new MissionStep.OpenCycle(1);
        }
        if (due && latest.reported() == null) {
            return new MissionStep.ReportCycle(latest.number());
        }
        if (due && latest.stalled() && !steered) {
            // More leads would only queue up, and repeat each other's work once a model is back.
            return new MissionStep.Rest("stalled", new Wait(Wait.A_MODEL, Wait.earlier(slotAfter(now), endsAt)));
        }
        if (due || steered) {
            return new MissionStep.OpenCycle(latest.number() + 1);
        }
        Instant wakeUp = Wait.earlier(nextCycle, endsAt);
        return latest.workEnded()
                ? new MissionStep.Rest("sleeping", new Wait("the next cycle", wakeUp))
                : new MissionStep.Rest("working", new Wait("the work of cycle " + latest.number(), wakeUp));
    }

    /** Cycles keep to the mission's own grid, so steering does not shift them and downtime is caught up once. */
    private Instant slotAfter(Instant time) {
        return startedAt.plus(cadence.multipliedBy(
                Math.max(0, Duration.between(startedAt, time).dividedBy(cadence)) + 1));
    }
}
