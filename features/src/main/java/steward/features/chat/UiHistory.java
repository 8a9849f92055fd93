package steward.features.chat;

import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;
import steward.dispatch.Caller;
import steward.domain.FileId;
import steward.domain.Refusal;
import steward.features.files.StoredFile;
import steward.features.files.StoredFiles;

/** Stored messages as UI messages. A reply is told just as a stream would tell it, so the two cannot differ. */
@Component
final class UiHistory {
    private final Readings readings;
    private final StoredFiles files;

    UiHistory(Readings readings, StoredFiles files) {
        this.readings = readings;
        this.files = files;
    }

    UiMessage of(ChatMessage stored, Caller.Person person) {
        UiMessage message = UiMessage.empty(stored);
        if (stored.firstRunId() != null) {
            retell(stored, message);
            return message;
        }
        stored.files().forEach(id -> addFile(id, person, message));
        if (!stored.text().isEmpty() || message.parts().isEmpty()) {
            message.addText(stored.text());
        }
        return message;
    }

    private void retell(ChatMessage reply, UiMessage message) {
        var chunks = new UiChunks(new UiClient(false, List.of()), message::apply);
        message.metadata().put("status", "running");
        Optional<TurnEvent.Ending> ending = readings.open(reply, chunks).catchUp(true);
        ending.ifPresent(chunks);
        boolean answeredLater = ending.orElse(null) instanceof TurnEvent.Answered
                && reply.endedAt() != null
                && reply.text().isEmpty();
        if (answeredLater) {
            message.dropLastText();
        }
        if (message.parts().isEmpty()) {
            message.add("step-start");
        }
    }

    private void addFile(FileId id, Caller.Person person, UiMessage message) {
        try {
            StoredFile file = files.get(id, person);
            message.add("file")
                    .put("mediaType", file.mediaType())
                    .put("filename", file.name())
                    .put("url", "/api/v1/files/" + id + "/content");
        } catch (Refusal _) {
            message.addText("[A file that has since been deleted]");
        }
    }
}
