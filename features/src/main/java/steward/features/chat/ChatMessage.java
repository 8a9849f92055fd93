package steward.features.chat;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import steward.domain.FileId;
import steward.domain.RunId;

/**
 * A row of {@code chat_messages}.
 *
 * @param key makes storing it idempotent; for what a person said, it is the id that their client gave the message
 * @param heard the transcript of its voice notes, once a run has had them transcribed
 * @param lastTurn set on a reply whose run went on in a later message
 * @param endedAt null while a reply is still being made
 */
public record ChatMessage(
        ChatId chatId,
        int number,
        UUID id,
        String key,
        Kind kind,
        String text,
        List<FileId> files,
        String heard,
        @Nullable String agent,
        @Nullable RunId firstRunId,
        @Nullable RunId runId,
        int afterTurn,
        @Nullable Integer lastTurn,
        Instant createdAt,
        @Nullable Instant endedAt) {

    /** What was written, and then what was spoken. */
    String words() {
        return heard.isEmpty() ? text : (text + "\n\n" + heard).strip();
    }

    public enum Kind {
        /** By the person. */
        SAID,
        /** To the message before it. */
        REPLY,
        /** Of work that ended after the chat had moved on. */
        RESULT,
        /** Something that the owners are also told on their own channels, such as a mission's report. */
        NOTICE,
        PROGRESS
    }
}
