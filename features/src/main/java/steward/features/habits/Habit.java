package steward.features.habits;

import java.time.Instant;
import steward.domain.RecordId;
import steward.domain.ScheduleId;

/** A suggestion. Its id is that of the schedule that it suggests. */
record Habit(
        ScheduleId id, Status status, String agent, String request, int times, RecordId skillId, Instant createdAt) {
    enum Status {
        DETECTED,
        ACCEPTED,
        DECLINED
    }
}
