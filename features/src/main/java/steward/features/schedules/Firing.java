package steward.features.schedules;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import steward.domain.MissionId;
import steward.domain.RunId;

/**
 * What became of one slot.
 *
 * @param result the answer, or why there is none
 */
public record Firing(
        UUID id,
        Instant slot,
        Status status,
        boolean late,
        @Nullable RunId runId,
        @Nullable MissionId missionId,
        @Nullable String result,
        Instant firedAt) {
    static final String COLUMNS = "id, slot, status, late, run_id, mission_id, result, fired_at";

    public enum Status {
        RUNNING,
        COMPLETED,
        FAILED,
        CANCELLED,
        SKIPPED
    }
}
