package steward.features.files;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import steward.domain.FileId;
import steward.domain.PersonId;
import steward.domain.RunId;

/**
 * What is known of a file, without its bytes.
 *
 * @param personId who uploaded it, or for whom the agent worked
 * @param shared whether anyone else in the workspace may see it
 */
public record StoredFile(
        FileId id,
        String name,
        String mediaType,
        int size,
        Source origin,
        @Nullable String agent,
        @Nullable RunId runId,
        PersonId personId,
        boolean shared,
        @Nullable Instant hiddenAt,
        Instant createdAt,
        Instant updatedAt) {
    static final String COLUMNS =
            "id, name, media_type, size, origin, agent, run_id, person_id, shared, hidden_at, created_at, updated_at";

    public enum Source {
        UPLOAD,
        GENERATED
    }

    public boolean isImage() {
        return mediaType.startsWith("image/") && !mediaType.contains("svg");
    }

    public boolean isRecording() {
        return mediaType.startsWith("audio/");
    }
}
