package steward.features.triggers;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import steward.domain.RunId;

/** One event's claim on one trigger, and what came of it. */
record Firing(
        UUID id,
        UUID triggerId,
        UUID eventId,
        Status status,
        @Nullable RunId runId,
        @Nullable String note,
        Instant createdAt) {
    /** The origin kind of a firing's runs. */
    static final String ORIGIN = "event";

    enum Status {
        WAITING,
        STARTED,
        COMPLETED,
        FAILED,
        /** By the breaker, or because its trigger or mission is gone. */
        STOPPED
    }
}
