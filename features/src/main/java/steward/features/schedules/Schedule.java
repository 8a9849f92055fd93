package steward.features.schedules;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import steward.domain.ScheduleId;
import steward.features.missions.StartMission;

/** A row of {@code schedules}. */
public record Schedule(
        ScheduleId id,
        String title,
        Source origin,
        @Nullable String routine,
        @Nullable String agent,
        @Nullable String input,
        StartMission.@Nullable Start mission,
        Timing timing,
        boolean followsWorkspace,
        Status status,
        @Nullable String stoppedBecause,
        @Nullable Instant nextRun,
        @Nullable Instant catchUpAt,
        @Nullable Instant coveredUntil,
        Mandate mandate,
        @Nullable String channel,
        @Nullable Firing lastResult,
        Instant createdAt,
        Instant updatedAt) {
    /** The {@link Origin#kind} of the runs that schedules start. */
    public static final String ORIGIN = "schedule";

    /** Who set it: a person, an agent, habit detection, or Steward for every workspace. */
    public enum Source {
        MANUAL,
        SCHEDULED,
        DETECTED,
        DEFAULT
    }

    /** {@code PENDING} and {@code RUNNING} are ways of showing an active schedule, and are never stored. */
    public enum Status {
        PENDING,
        DETECTED,
        ACTIVE,
        RUNNING,
        PAUSED,
        DONE,
        FAILED,
        CANCELLED
    }

    boolean isReminder() {
        return agent == null && mission == null && routine == null;
    }

    boolean mayCallAModel() {
        return agent != null || mission != null;
    }

    String inWords(Instant time) {
        return Timing.inWords(time, timing.timeZone());
    }
}
