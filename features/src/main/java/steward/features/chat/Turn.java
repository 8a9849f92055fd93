package steward.features.chat;

import static java.util.Objects.requireNonNull;

import java.util.UUID;
import steward.domain.RunId;

/** A reply in a chat, made or still being made. */
public record Turn(Chat chat, ChatMessage reply) {
    public UUID id() {
        return reply.id();
    }

    /** The run that it began with. */
    public RunId runId() {
        return requireNonNull(reply.firstRunId());
    }
}
