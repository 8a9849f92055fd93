package steward.features.documents;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * @param source what an answer cites: a file's name, an address, or whatever its author gave
 * @param savedBy the agent that stored it, or null if a person did
 * @param reading whether a file is still being read. Until it has been, an earlier version is what search finds.
 * @param error why the last file that was sent under this name could not be read
 * @param unembedded how many passages are so far found only by their words
 */
record Document(
        UUID id,
        Kind kind,
        String title,
        String source,
        int version,
        int passages,
        int unembedded,
        boolean reading,
        @Nullable String error,
        @Nullable String savedBy,
        @Nullable Instant deletedAt,
        Instant createdAt,
        Instant updatedAt) {
    static final String COLUMNS =
            "id, kind, title, source, version, passages, upload_id is not null as reading, error, saved_by, deleted_at, created_at, updated_at";

    enum Kind {
        FILE,
        TEXT,
        PAGE,
        FINDING
    }

    /** @param name a later document of this kind and name replaces this one */
    record Label(
            Kind kind,
            String name,
            String title,
            String source,
            @Nullable String savedBy) {}

    Document lacking(int vectors) {
        return new Document(
                id, kind, title, source, version, passages, vectors, reading, error, savedBy, deletedAt, createdAt,
                updatedAt);
    }
}
