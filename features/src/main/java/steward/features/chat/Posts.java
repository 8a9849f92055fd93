package steward.features.chat;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;
import steward.dispatch.db.Database;
import steward.dispatch.jobs.Jobs;
import steward.dispatch.runs.Run;

/** Puts messages into chats from outside a turn, and tells the chat's door of each. */
@Component
public final class Posts {
    private final Database db;
    private final Chats chats;
    private final Jobs jobs;
    private final ObjectProvider<Door> doors;

    Posts(Database db, Chats chats, Jobs jobs, ObjectProvider<Door> doors) {
        this.jobs = jobs;
        this.db = db;
        this.chats = chats;
        this.doors = doors;
    }

    /**
     * Posts a result of background work. It joins the current transaction, if there is one.
     *
     * @param key what the post is about; a second one with the same key is dropped
     * @return false if the chat has been deleted, or its client never reads it, so that the result should go elsewhere
     */
    public boolean post(ChatId chat, String key, String text) {
        return post(chat, key, ChatMessage.Kind.RESULT, text, null);
    }

    boolean post(ChatId id, String key, ChatMessage.Kind kind, String text, @Nullable Run by) {
        // A client's own ids hold no space, so this cannot be one of them.
        String ownKey = "post " + key;
        return db.transaction(() -> {
            Optional<Chat> found = chats.lock(id, 1);
            found.filter(_ -> chats.message(id, "key = ?", ownKey).isEmpty())
                    .ifPresent(chat ->
                            announce(chat, chats.add(id, chat.lastNumber(), ownKey, kind, text, List.of(), by)));
            return found.filter(Chat::kept).isPresent();
        });
    }

    void announce(Chat chat, ChatMessage message) {
        if (chat.kept() && message.kind() != ChatMessage.Kind.PROGRESS) {
            jobs.enqueue(Upkeep.KIND, new Upkeep.Of(chat.id()), chat.id().toString());
        }
        doors.stream().filter(door -> door.name().equals(chat.door())).forEach(door -> door.posted(chat, message));
    }
}
