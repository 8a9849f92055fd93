package steward.features.chat;

import com.fasterxml.jackson.annotation.JsonInclude;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Caller;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.dispatch.db.Database;
import steward.dispatch.db.Listing;
import steward.dispatch.db.Page;
import steward.domain.Describe;
import steward.domain.Effect;
import steward.domain.Role;

@Operations
final class ChatOperations {
    /** The runs stay, as their costs and cards name them, but without the chat's words. */
    private static final String BLANK_RUNS = """
        with blanked as (
            update runs set input = '', output = left(output, 0) where ended_at is not null and %s returning id),
            questions as (
                update approvals set arguments = '{"question":""}', preview = '{"title":"A question","fields":[]}', note = null
                where confidential and shared_within in (select id from blanked))
            delete from steps where run_id in (select id from blanked)""".formatted(Turns.RUNS_OF_CHAT);

    record Named(
            @Describe("The chat's id, or the name that your client gave it.")
            String id) {}

    record Filter(
            @Describe("Search the messages. The best matches come first, on one page.") @Size(max = 1000) @Nullable
            String q,

            @Nullable Integer limit,
            @Nullable String cursor)
            implements Listing.Paged {}

    record Rename(String id, @NotBlank @Size(max = 200) String title) {}

    record History(
            String id, @Nullable Integer limit, @Nullable String cursor) implements Listing.Paged {}

    /**
     * @param key the name that the client gave it
     * @param excerpt in a search, the words that matched
     */
    record ChatView(
            ChatId id,
            String key,
            String title,
            String door,
            Instant createdAt,
            Instant updatedAt,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String excerpt) {
        static ChatView of(Chat chat, @Nullable String excerpt) {
            return new ChatView(
                    chat.id(), chat.key(), chat.title(), chat.door(), chat.createdAt(), chat.updatedAt(), excerpt);
        }
    }

    private final Database db;
    private final Chats chats;
    private final Turns turns;
    private final UiHistory history;
    private final ChatSearch search;
    private final SessionTail tail;

    ChatOperations(Database db, Chats chats, Turns turns, UiHistory history, ChatSearch search, SessionTail tail) {
        this.db = db;
        this.chats = chats;
        this.turns = turns;
        this.history = history;
        this.search = search;
        this.tail = tail;
    }

    @Operation(
            name = "list_chats",
            effect = Effect.READ,
            role = Role.GUEST,
            route = "GET /chats",
            description = "List or search your chats, the last used first.")
    Page<ChatView> list(Filter filter, Caller.Person person) {
        int limit = Listing.limit(filter);
        if (filter.q() != null && !filter.q().isBlank()) {
            return new Page<>(
                    search.find(person.id(), filter.q()).stream()
                            .flatMap(match ->
                                    chats.find(match.chat()).map(chat -> ChatView.of(chat, match.excerpt())).stream())
                            .limit(limit)
                            .toList(),
                    null);
        }
        String after = filter.cursor() == null ? null : Listing.cursor(filter.cursor(), ChatOperations::place);
        return Listing.cut(
                        db.list(Chat.class, """
                        select * from chats where person_id = ? and kept
                          and (?::text is null or (updated_at, id) < (split_part(?, '_', 1)::timestamptz, split_part(?, '_', 2)::uuid))
                        order by updated_at desc, id desc limit ?""", person.id(), after, after, after, limit + 1),
                        limit,
                        chat -> chat.updatedAt() + "_" + chat.id())
                .map(chat -> ChatView.of(chat, null));
    }

    @Operation(
            name = "get_chat",
            effect = Effect.READ,
            role = Role.GUEST,
            route = "GET /chats/{id}",
            description = "Read one of your chats, without its messages.")
    ChatView get(Named named, Caller.Person person) {
        return ChatView.of(chats.named(person.id(), named.id()), null);
    }

    @Operation(
            name = "list_chat_messages",
            effect = Effect.READ,
            role = Role.GUEST,
            route = "GET /chats/{id}/messages",
            description =
                    "Read a chat's latest messages, in order, as the AI SDK's UI messages. The cursor leads to earlier ones.")
    Page<UiMessage> messages(History wanted, Caller.Person person) {
        int limit = Listing.limit(wanted);
        int before = wanted.cursor() == null ? Integer.MAX_VALUE : Listing.cursor(wanted.cursor(), Integer::valueOf);
        Page<ChatMessage> page = Listing.cut(
                chats.messages(
                        chats.named(person.id(), wanted.id()).id(),
                        "number < ? and kind <> 'progress' order by number desc limit ?",
                        before,
                        limit + 1),
                limit,
                ChatMessage::number);
        return new Page<>(
                page.items().reversed().stream()
                        .map(message -> history.of(message, person))
                        .toList(),
                page.nextCursor());
    }

    @Operation(
            name = "rename_chat",
            effect = Effect.WRITE,
            role = Role.GUEST,
            route = "PATCH /chats/{id}",
            description = "Give one of your chats a title.")
    ChatView rename(Rename rename, Caller.Person person) {
        ChatId id = chats.named(person.id(), rename.id()).id();
        return ChatView.of(
                db.one(
                        Chat.class,
                        "update chats set title = ?, titled = true, renamed = true where id = ? returning *",
                        rename.title(),
                        id),
                null);
    }

    @Operation(
            name = "delete_chat",
            effect = Effect.WRITE,
            role = Role.GUEST,
            route = "DELETE /chats/{id}",
            description = "Delete one of your chats for good, and stop its turns. Its missions go on.")
    ChatView delete(Named named, Caller.Person person) {
        Chat chat = chats.named(person.id(), named.id());
        chats.lock(chat.id(), 0);
        turns.stopAll(chat.id());
        search.forget(chat.id(), 0);
        tail.forget(chat);
        db.update(BLANK_RUNS, chat.id(), chat.id());
        db.update("delete from chats where id = ?", chat.id());
        return ChatView.of(chat, null);
    }

    private static String place(String cursor) {
        if (!cursor.matches("[-\\d]{10}T[:.\\d]{8,15}Z_[-\\p{XDigit}]{36}")) {
            throw new IllegalArgumentException(cursor);
        }
        return cursor;
    }
}
