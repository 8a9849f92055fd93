package steward.features.habits;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import steward.domain.RecordId;
import steward.domain.ScheduleId;
import steward.features.skills.Skill;

/** A suggestion. Its id is that of the schedule that it suggests. */
record Habit(
        ScheduleId id,
        Status status,
        String agent,
        String request,
        int times,
        Skill skill,
        @Nullable RecordId skillId,
        Instant createdAt) {
    enum Status {
        DETECTED,
        ACCEPTED,
        DECLINED
    }
}
