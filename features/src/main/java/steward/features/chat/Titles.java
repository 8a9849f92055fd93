package steward.features.chat;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import java.util.List;
import org.springframework.stereotype.Component;
import steward.dispatch.Ids;
import steward.dispatch.Json;
import steward.dispatch.db.Database;
import steward.dispatch.people.Directory;
import steward.dispatch.runs.Run;
import steward.dispatch.runs.RunWatcher;
import steward.domain.Effect;
import steward.domain.Role;
import steward.domain.RunId;
import steward.domain.Texts;
import steward.domain.people.Person;
import steward.domain.run.Origin;
import steward.domain.run.RunScope;
import steward.features.agents.Agent;
import steward.features.runs.Launcher;

/** Has the cheap model title a chat, once, in a run of its own, which the budget and the pauses bind like any other. */
@Component
final class Titles implements RunWatcher {
    private static final int SHOWN = 1000;
    private static final Agent TITLER = Json.convert(
            Json.object()
                    .put("id", "titler")
                    .put("name", "Titler")
                    .put("role_id", "specialist")
                    .put("model", "title")
                    .put("max_steps", 2)
                    .put(
                            "prompt",
                            "Your task is the start of a chat. Do not answer it. Reply only with a title for it: at most six words, in its language."),
            Agent.class);

    private final Database db;
    private final Chats chats;
    private final Directory directory;
    private final Launcher launcher;

    Titles(Database db, Chats chats, Directory directory, Launcher launcher) {
        this.db = db;
        this.chats = chats;
        this.directory = directory;
        this.launcher = launcher;
    }

    /** Call in a transaction that holds the chat. A guest's chat keeps its first words, which costs none of their runs. */
    void askIfUntitled(Chat chat) {
        Person person = directory.person(chat.personId()).orElse(null);
        if (chat.titled()
                || person == null
                || person.role() == Role.GUEST
                || chats.message(chat.id(), "kind = 'reply' and text <> ''").isEmpty()) {
            return;
        }
        db.update("update chats set titled = true where id = ?", chat.id());
        String start = chats.messages(chat.id(), "(text <> '' or heard <> '') order by number limit 2").stream()
                .map(message -> Texts.word(message.kind()) + ": " + Json.write(Texts.shorten(message.words(), SHOWN)))
                .collect(joining("\n"));
        RunScope scope = RunScope.root(
                db.workspace(),
                new RunId(Ids.next()),
                TITLER.id(),
                null,
                Effect.READ,
                false,
                person.id(),
                person.role());
        launcher.launch(
                TITLER, scope.from(new Origin(Origin.CHAT_TITLE, chat.id().value())), start, null, List.of());
    }

    @Override
    public String originKind() {
        return Origin.CHAT_TITLE;
    }

    @Override
    public void ended(Run run) {
        if (run.output() != null) {
            String title = Chats.oneLine(
                    CharMatcher.anyOf("\"'*#.“”").or(CharMatcher.whitespace()).trimFrom(run.output()),
                    Chats.TITLE_LENGTH);
            db.update(
                    "update chats set title = coalesce(nullif(?, ''), title) where id = ? and not renamed",
                    title,
                    run.originId());
        }
    }
}
