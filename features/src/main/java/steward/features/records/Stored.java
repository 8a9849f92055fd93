package steward.features.records;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import steward.domain.RecordId;

/**
 * A record: its kind's fields, and what every record has.
 *
 * @param version 1 when new, and one more after each edit
 * @param editor who wrote this version
 */
public record Stored<F>(
        RecordId id,
        @JsonUnwrapped F fields,
        int version,
        Author author,
        Author editor,
        Instant createdAt,
        Instant updatedAt,
        @Nullable Instant deletedAt) {}
