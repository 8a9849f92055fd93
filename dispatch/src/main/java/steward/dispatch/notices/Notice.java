package steward.dispatch.notices;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import steward.domain.MissionId;
import steward.domain.NoticeId;
import tools.jackson.databind.JsonNode;

/** A report or an alert for the owners. */
public record Notice(
        NoticeId id,
        String title,
        String text,
        @Nullable MissionId missionId,
        @Nullable Offer offer,
        Instant createdAt) {
    /** A button that calls an operation as the person who taps it. The notice's text says what it does. */
    public record Offer(String label, String operation, JsonNode arguments) {}
}
