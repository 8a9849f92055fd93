package steward.dispatch.jobs;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A job as people see it. Its payload may be private, so it is left out. */
public record Job(
        UUID id,
        String kind,
        Priority priority,
        Status status,
        int tries,
        @Nullable String progress,
        @Nullable String error,
        Instant dueAt,
        Instant createdAt,
        @Nullable Instant endedAt) {
    public enum Status {
        WAITING,
        RUNNING,
        DONE,
        FAILED
    }
}
