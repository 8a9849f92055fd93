package steward.features.chat;

import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.Caller;
import steward.dispatch.Ids;
import steward.dispatch.db.Database;
import steward.dispatch.runs.Run;
import steward.domain.FileId;
import steward.domain.PersonId;
import steward.domain.Refusal;
import steward.domain.Texts;

/** Chats and their messages, in the workspace in scope. A person reaches only their own. */
@Component
public final class Chats {
    static final int TITLE_LENGTH = 60;

    private final Database db;
    private final Clock clock;

    Chats(Database db, Clock clock) {
        this.db = db;
        this.clock = clock;
    }

    /** @param name the chat's id, or the client's name for it */
    public Optional<Chat> find(PersonId person, String name) {
        return db.find(Chat.class, """
                select * from chats where person_id = ? and (key = ? or id = ?) order by key = ? limit 1""", person, name, asId(name), name);
    }

    public Chat named(PersonId person, String name) {
        return find(person, name).orElseThrow(() -> Refusal.notFound("chat", Texts.shorten(name, 80)));
    }

    /** The chat that this person last opened through this door. */
    public Optional<Chat> newest(Caller.Person person) {
        return db.find(
                Chat.class,
                "select * from chats where person_id = ? and door = ? order by id desc limit 1",
                person.id(),
                person.via());
    }

    /** Opens an empty chat, or finds the one of that name. */
    public Chat open(Caller.Person person, String name) {
        Saying.requireName("id", name);
        return lockOrOpen(person, name, "", true, 0);
    }

    /**
     * Holds the chat until the transaction ends, and sets aside numbers for new messages, which end at its
     * {@code lastNumber}. Its first words are its title until it has a better one.
     */
    Chat lockOrOpen(Caller.Person person, String name, String words, boolean kept, int numbers) {
        Instant now = clock.instant();
        String key = asId(name) == null
                ? name
                : find(person.id(), name).map(Chat::key).orElse(name);
        return db.one(
                Chat.class,
                """
                insert into chats as c (id, person_id, key, door, title, kept, last_number, created_at, updated_at) values (?, ?, ?, ?, ?, ?, ?, ?, ?)
                on conflict (workspace_id, person_id, key) do update
                set last_number = c.last_number + excluded.last_number, updated_at = excluded.updated_at,
                    title = coalesce(nullif(c.title, ''), excluded.title)
                returning *""",
                Ids.next(),
                person.id(),
                key,
                person.via(),
                oneLine(words, TITLE_LENGTH),
                kept,
                numbers,
                now,
                now);
    }

    /** As {@link #lockOrOpen}, for a chat that may have been deleted. */
    Optional<Chat> lock(ChatId id, int numbers) {
        return db.find(
                Chat.class,
                "update chats set last_number = last_number + ?, updated_at = ? where id = ? returning *",
                numbers,
                clock.instant(),
                id);
    }

    Optional<Chat> find(ChatId id) {
        return db.find(Chat.class, "select * from chats where id = ?", id);
    }

    /** The messages that meet a condition, which may end in an order and a limit. Replaced ones are left out. */
    List<ChatMessage> messages(ChatId chat, String condition, @Nullable Object... values) {
        var all = new ArrayList<@Nullable Object>(List.of(chat));
        all.addAll(Arrays.asList(values));
        return db.list(
                ChatMessage.class,
                "select * from chat_messages where chat_id = ? and not replaced and " + condition,
                all.toArray());
    }

    Optional<ChatMessage> message(ChatId chat, String condition, @Nullable Object... values) {
        return messages(chat, condition + " limit 1", values).stream().findFirst();
    }

    /** Stores a message that is complete as it stands. */
    ChatMessage add(
            ChatId chat,
            int number,
            String key,
            ChatMessage.Kind kind,
            String text,
            List<FileId> files,
            @Nullable Run by) {
        Instant now = clock.instant();
        return db.one(
                ChatMessage.class,
                """
                insert into chat_messages (chat_id, number, id, key, kind, text, files, agent, run_id, created_at, ended_at)
                values (?, ?, ?, ?, ?, ?, ?::uuid[], ?, ?, ?, ?) returning *""",
                chat,
                number,
                Ids.next(),
                key,
                kind,
                text,
                files,
                by == null ? null : by.agent(),
                by == null ? null : by.id(),
                now,
                now);
    }

    static String oneLine(String words, int length) {
        return Texts.shorten(Texts.head(words.strip(), 10 * length).replaceAll("\\s+", " "), length);
    }

    private static @Nullable UUID asId(String name) {
        return name.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}") ? UUID.fromString(name) : null;
    }
}
