package steward.features.chat;

import java.util.HashSet;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;
import steward.dispatch.db.Database;
import steward.domain.PersonId;
import steward.domain.Texts;
import steward.features.search.Audience;
import steward.features.search.Hit;
import steward.features.search.Query;
import steward.features.search.Search;

/** Finds a person's chats by the words and the meaning of their messages. */
@Component
final class ChatSearch {
    private static final String KIND = "chat_message";

    /** A long paste is found by its start. */
    private static final int INDEXED = 20_000;

    private static final int PASSAGES = 100;

    record Match(ChatId chat, String excerpt) {}

    private final Database db;
    private final Search search;

    ChatSearch(Database db, Search search) {
        this.db = db;
        this.search = search;
    }

    void index(Chat chat) {
        db.list(ChatMessage.class, """
                        update chat_messages set indexed = true
                        where chat_id = ? and not indexed and not replaced and (text <> '' or heard <> '') and kind <> 'progress' returning *""", chat.id())
                .forEach(message -> search.put(
                        KIND,
                        chat.id() + "/" + message.number(),
                        Audience.person(chat.personId()),
                        "",
                        Texts.head(message.words(), INDEXED)));
    }

    /** Call while holding the chat. The next {@link #index} takes back those that still stand. */
    void forget(ChatId chat, int fromNumber) {
        search.remove(
                KIND,
                db.list(
                        String.class,
                        "update chat_messages set indexed = false where chat_id = ? and indexed and number >= ? returning chat_id || '/' || number",
                        chat,
                        fromNumber));
    }

    /** Best first, each chat once. */
    List<Match> find(PersonId person, String words) {
        var seen = new HashSet<ChatId>();
        return search
                .records(Query.of(words, List.of(Audience.person(person)), KIND).limit(PASSAGES))
                .stream()
                .filter(Hit::relevant)
                .map(hit -> new Match(
                        new ChatId(
                                UUID.fromString(hit.id().substring(0, hit.id().indexOf('/')))),
                        Chats.oneLine(hit.text(), 300)))
                .filter(match -> seen.add(match.chat()))
                .toList();
    }
}
