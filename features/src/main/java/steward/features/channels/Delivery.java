package steward.features.channels;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import steward.domain.PersonId;

/**
 * The record of one part of one message to one chat.
 *
 * @param about the approval or notice
 * @param doubts how many tries ended without a clear answer
 * @param dueAt while waiting, the next try; while sending, the deadline for an answer
 * @param shown a digest of the footer and buttons that the message has now
 */
public record Delivery(
        UUID id,
        PersonId personId,
        String channel,
        Parcel.Purpose purpose,
        @Nullable UUID about,
        int part,
        State state,
        int tries,
        int doubts,
        Instant dueAt,
        @Nullable String messageId,
        @Nullable String shown,
        @Nullable String failure,
        @Nullable Instant sentAt,
        Instant createdAt) {
    public enum State {
        WAITING,
        SENDING,
        SENT,
        FAILED,
        /** It may have arrived, and will not be tried again. */
        UNKNOWN,
        /** It was no longer needed. */
        DROPPED
    }
}
