package steward.api.openai;

import static java.util.stream.Collectors.joining;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;
import steward.api.chat.FileParts;
import steward.dispatch.Caller;
import steward.dispatch.Digests;
import steward.dispatch.Ids;
import steward.dispatch.Json;
import steward.dispatch.db.Database;
import steward.domain.FileId;
import steward.features.agents.Agent;
import steward.features.chat.ChatId;
import steward.features.chat.Followers;
import steward.features.chat.Saying;
import steward.features.chat.Turn;
import steward.features.chat.TurnEvent;
import steward.features.chat.Turns;
import steward.features.files.FileTexts;
import steward.features.files.StoredFile;
import steward.features.files.StoredFiles;

/** Makes a turn of a completion request, and a completion of the turn. */
@Component
final class Completions {
    private final Database db;
    private final Turns turns;
    private final Followers followers;
    private final FileParts fileParts;
    private final Waits waits;
    private final StoredFiles files;

    private final FileTexts texts;

    Completions(
            Database db,
            Turns turns,
            Followers followers,
            FileParts fileParts,
            Waits waits,
            StoredFiles files,
            FileTexts texts) {
        this.texts = texts;
        this.db = db;
        this.turns = turns;
        this.followers = followers;
        this.fileParts = fileParts;
        this.waits = waits;
        this.files = files;
    }

    /** The client keeps the history, so each request has a chat of its own, unless it answers a question. */
    Turn start(Caller.Person person, Agent agent, CompletionRequest asked, @Nullable String idempotencyKey) {
        String name = "c" + (idempotencyKey == null ? Ids.next().toString() : Digests.ofText(idempotencyKey));
        return db.in(
                person.workspace(),
                () -> db.transaction(() -> {
                    Optional<ChatId> asking = waits.chatThatAsked(asked.earlier(), person);
                    var earlier = new ArrayList<>(asked.earlier());
                    var attached = new LinkedHashSet<FileId>();
                    for (CompletionRequest.Sent sent : asked.files()) {
                        StoredFile file = files.get(fileParts.store(sent.part(), person), person);
                        int line = earlier.size() - sent.linesAgo();
                        if (sent.linesAgo() == 0) {
                            attached.add(file.id());
                        } else if (line >= 0 && asking.isEmpty()) {
                            earlier.set(line, mentioning(file, earlier.get(line)));
                            if (!file.isRecording()) {
                                attached.add(file.id());
                            }
                        }
                    }
                    var saying = new Saying(
                            asking.map(ChatId::toString).orElse(name),
                            name,
                            asked.text(),
                            agent.id(),
                            List.copyOf(attached));
                    return turns.say(person, asking.isPresent() ? saying : saying.after(earlier));
                }));
    }

    /** An old voice note stays where it was said, or else it would be taken for a new order. */
    private Saying.Line mentioning(StoredFile file, Saying.Line line) {
        String mention = file.isRecording()
                ? texts.kept(file)
                        .map(words -> "[In a voice note: " + words + "]")
                        .orElse("[A voice note, of which there is no transcript.]")
                : "[" + Json.write(file.name())
                        + " came with this message. It is shown after the last one, but is not new.]";
        return new Saying.Line(line.byPerson(), (line.text() + "\n" + mention).strip());
    }

    ServerResponse whole(Caller.Person person, Turn turn, CompletionRequest asked) throws InterruptedException {
        var replies = new Replies(turn, asked.model());
        return switch (followers.follow(person, turn, _ -> {})) {
            case TurnEvent.Answered(var text, var used) ->
                OpenAiRoutes.json(replies.whole(text + writtenIn(turn, person), used));
            case TurnEvent.Waiting(var on) -> OpenAiRoutes.json(replies.whole(waits.inWords(on, person, turn), null));
            case TurnEvent.Stopped() -> OpenAiRoutes.json(replies.whole(ChunkStream.STOPPED, null));
            case TurnEvent.Failed(var reason) ->
                ServerResponse.status(OpenAiError.RUN_FAILED)
                        .contentType(MediaType.APPLICATION_JSON)
                        .body(Json.MAPPER.writeValueAsBytes(OpenAiError.ofRun(reason)));
        };
    }

    /** The format cannot carry a file, so the reply says where each is. */
    private String writtenIn(Turn turn, Caller.Person person) {
        return db.in(person.workspace(), () -> files.writtenUnder(waits.runOf(turn, person))).stream()
                .map(file -> "\n\nA file was written. `steward files " + file.id() + "` saves it: " + file.name())
                .collect(joining());
    }

    /** Hanging up is how these clients say stop, and they cannot resume. */
    ServerResponse stream(Caller.Person person, Turn turn, CompletionRequest asked) {
        return ServerResponse.ok().build((_, response) -> {
            var chunks = new ChunkStream(
                    response,
                    new Replies(turn, asked.model()),
                    asked.wantsUsage(),
                    on -> waits.inWords(on, person, turn));
            try {
                followers.follow(person, turn, event -> {
                    if (event instanceof TurnEvent.Answered) {
                        Optional.of(writtenIn(turn, person))
                                .filter(note -> !note.isEmpty())
                                .map(TurnEvent.Text::new)
                                .ifPresent(chunks);
                    }
                    chunks.accept(event);
                });
            } catch (UncheckedIOException _) {
                turns.stop(person, turn.chat().key(), turn.id());
            }
            return null;
        });
    }
}
