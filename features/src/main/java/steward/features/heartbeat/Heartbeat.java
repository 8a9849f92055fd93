package steward.features.heartbeat;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import steward.domain.RunId;
import steward.domain.run.Origin;

/**
 * One heartbeat and its report.
 *
 * @param day in the workspace's time zone
 * @param troubles the sources that could not be read, and why
 * @param runId the run that sorted the items, if a model was needed
 */
record Heartbeat(
        UUID id,
        Status status,
        boolean ended,
        LocalDate day,
        List<Item> items,
        List<String> troubles,
        @Nullable RunId runId,
        @Nullable String error,
        Instant createdAt,
        @Nullable Instant endedAt) {
    static final String ORIGIN = Origin.HEARTBEAT;
    static final String SELECT = "select *, ended_at is not null as ended from heartbeats";

    enum Status {
        GATHERING,
        SORTING,
        UNCHANGED,
        COMPLETED,
        FAILED
    }

    enum Verdict {
        URGENT,
        INFORMATIONAL,
        ALREADY_REPORTED,
        RESOLVED
    }

    /**
     * @param text from the records
     * @param note from the model
     */
    record Item(
            String source,
            String key,
            String text,
            Verdict verdict,
            @Nullable String note) {}
}
