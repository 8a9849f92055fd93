package steward.features.chat;

import jakarta.validation.constraints.Size;
import java.util.List;
import steward.dispatch.Caller;
import steward.dispatch.catalog.NoInput;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.dispatch.db.Database;
import steward.domain.Effect;
import steward.domain.MissionId;
import steward.domain.Refusal;
import steward.features.records.Kinds;
import steward.features.records.Ref;

/** What belongs to a chat besides its messages: attached records, and the missions that it started. */
@Operations
final class ChatContext {
    static final String TOOL = "get_conversation_context";
    private static final int MOST_RECORDS = 50;

    record StartedMission(MissionId id, String goal, boolean ended) {}

    record Context(List<Kinds.Brief> records, List<StartedMission> missions) {}

    record Change(
            String id, @Size(min = 1, max = MOST_RECORDS) List<Ref> records) {}

    private final Database db;
    private final Chats chats;
    private final Kinds kinds;

    ChatContext(Database db, Chats chats, Kinds kinds) {
        this.db = db;
        this.chats = chats;
        this.kinds = kinds;
    }

    @Operation(
            name = TOOL,
            effect = Effect.READ,
            description = "Read the records attached to this chat, and list its missions.")
    Context read(NoInput none, Caller.Agent caller) {
        return of(ChatId.of(caller.run()).orElseThrow(() -> Refusal.conflict("This run does not belong to a chat.")));
    }

    @Operation(
            name = "get_chat_context",
            effect = Effect.READ,
            route = "GET /chats/{id}/context",
            description = "Read the records attached to one of your chats, and list its missions.")
    Context get(ChatOperations.Named named, Caller.Person person) {
        return of(chats.named(person.id(), named.id()).id());
    }

    @Operation(
            name = "attach_to_chat",
            effect = Effect.WRITE,
            route = "POST /chats/{id}/records",
            description = "Attach records to one of your chats. Every later reply can read them.")
    Context attach(Change change, Caller.Person person) {
        ChatId chat = chats.named(person.id(), change.id()).id();
        for (Ref ref : change.records()) {
            Kinds.Brief record = kinds.get(ref, "records");
            db.update(
                    "insert into chat_records (chat_id, kind, record_id) values (?, ?, ?) on conflict do nothing",
                    chat,
                    record.kind(),
                    record.id());
        }
        Context context = of(chat);
        if (context.records().size() > MOST_RECORDS) {
            throw Refusal.invalid("records", "a chat can have at most " + MOST_RECORDS + ". Detach some first.");
        }
        return context;
    }

    @Operation(
            name = "detach_from_chat",
            effect = Effect.WRITE,
            route = "POST /chats/{id}/records/detach",
            description = "Take records off one of your chats.")
    Context detach(Change change, Caller.Person person) {
        ChatId chat = chats.named(person.id(), change.id()).id();
        change.records()
                .forEach(ref -> db.update(
                        "delete from chat_records where chat_id = ? and kind = ? and record_id = ?",
                        chat,
                        ref.kind(),
                        ref.id()));
        return of(chat);
    }

    /** Records are read as they now stand. */
    Context of(ChatId chat) {
        return new Context(
                db
                        .list(
                                Ref.class,
                                "select kind, record_id as id from chat_records where chat_id = ? order by record_id",
                                chat)
                        .stream()
                        .flatMap(ref -> kinds.find(ref).stream())
                        .toList(),
                db.list(StartedMission.class, """
                        select id, left(goal, 200) as goal, ended_at is not null as ended from chat_missions join missions on id = mission_id
                        where chat_id = ? order by id desc limit 10""", chat));
    }
}
