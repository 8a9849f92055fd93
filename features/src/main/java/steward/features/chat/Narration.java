package steward.features.chat;

import static java.util.stream.Collectors.joining;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import steward.dispatch.Ids;
import steward.dispatch.Json;
import steward.dispatch.db.Database;
import steward.dispatch.runs.Attempt;
import steward.dispatch.runs.Journal;
import steward.dispatch.runs.Run;
import steward.dispatch.runs.RunWatcher;
import steward.domain.Effect;
import steward.domain.Refusal;
import steward.domain.Role;
import steward.domain.RunId;
import steward.domain.Texts;
import steward.domain.model.Message;
import steward.domain.run.Origin;
import steward.domain.run.RunScope;
import steward.domain.run.Step;
import steward.domain.run.StepKey;
import steward.features.agents.Agents;
import steward.features.runs.Launcher;

/** Has the narrator word a long turn's recorded events as progress lines, at intervals that double. */
@Component
public final class Narration implements RunWatcher {
    static final String NARRATOR = "narrator";
    static final Duration FIRST_LINE = Duration.ofSeconds(20);
    private static final int RUNS_TOLD = 8;
    private static final int CALLS_TOLD = 4;
    private static final int LONGEST_LINE = 200;

    private final Database db;
    private final Chats chats;
    private final Posts posts;
    private final Drafts drafts;
    private final Agents agents;
    private final Launcher launcher;
    private final Journal journal;
    private final Clock clock;

    Narration(
            Database db,
            Chats chats,
            Posts posts,
            Drafts drafts,
            Agents agents,
            Launcher launcher,
            Journal journal,
            Clock clock) {
        this.db = db;
        this.chats = chats;
        this.posts = posts;
        this.drafts = drafts;
        this.agents = agents;
        this.launcher = launcher;
        this.journal = journal;
        this.clock = clock;
    }

    /** Call when a run has taken a step. The attempt's transaction stores the steps that are to be told. */
    public void consider(Attempt attempt) {
        consider(attempt.run().scope(), work -> attempt.transaction(work));
    }

    /** Call while a turn has nothing to tell, as in one slow step. */
    void consider(RunId root) {
        try {
            db.find(Run.class, """
    select * from runs where id = ? and (status = 'running'
      or exists (select from runs child where child.root_id = runs.id and child.parent_id is not null and child.status = 'running'))""", root).ifPresent(run -> consider(run.scope(), work -> db.transaction(work)));
        } catch (Refusal _) {
            // The turn matters more than a line about it.
        }
    }

    /** A turn that was only waiting for a person's decision has not been long at work. */
    private void consider(RunScope run, Consumer<Supplier<Optional<Run>>> inTransaction) {
        ChatId chat = ChatId.of(run).orElse(null);
        if (chat == null || run.role() == Role.GUEST) {
            return;
        }
        Instant now = clock.instant();
        inTransaction.accept(() -> db.find(
                        UUID.class, """
                        update chat_messages set narrate_at = ?::timestamptz + (?::timestamptz - created_at)
                        where chat_id = ? and kind = 'reply' and run_id = ? and ended_at is null and narrate_at <= ?
                          and not exists (select from approvals where shared_within = chat_messages.run_id and decided_at > ?)
                        returning id""", now.plus(FIRST_LINE), now, chat, run.rootId(), now, now.minus(FIRST_LINE))
                .flatMap(_ -> agents.find(NARRATOR))
                .map(narrator -> launcher.launch(
                        narrator,
                        RunScope.root(
                                        run.workspaceId(),
                                        new RunId(Ids.next()),
                                        narrator.id(),
                                        null,
                                        Effect.READ,
                                        false,
                                        run.personId(),
                                        run.role())
                                .from(new Origin(
                                        Origin.CHAT_PROGRESS, run.rootId().value())),
                        events(run.rootId()),
                        null,
                        List.of())));
    }

    @Override
    public String originKind() {
        return Origin.CHAT_PROGRESS;
    }

    /** A line that comes after the answer is dropped. */
    @Override
    public void ended(Run narrator) {
        if (narrator.output() == null) {
            return;
        }
        String line = Chats.oneLine(narrator.output(), LONGEST_LINE);
        db.find(Run.class, "select * from runs where id = ?", narrator.originId())
                .ifPresent(told -> ChatId.of(told.scope())
                        .flatMap(chat -> chats.lock(chat, 0))
                        .filter(chat -> chats.message(
                                        chat.id(), "kind = 'reply' and ended_at is null and run_id = ?", told.id())
                                .isPresent())
                        .ifPresent(chat -> {
                            posts.post(
                                    chat.id(),
                                    narrator.id().toString(),
                                    ChatMessage.Kind.PROGRESS,
                                    line,
                                    List.of(),
                                    told);
                            drafts.changed(told.scope());
                        }));
    }

    private String events(RunId root) {
        return db
                .list(
                        Run.class,
                        "select * from runs where id = ? or (root_id = ? and parent_id is not null) order by depth, id desc limit ?",
                        root,
                        root,
                        RUNS_TOLD)
                .stream()
                .map(this::events)
                .collect(joining("\n\n"));
    }

    /** Which tools were called and how they ended, but not what they returned. */
    private String events(Run run) {
        List<String> calls = journal.after(run.id(), StepKey.TASK, Integer.MAX_VALUE).stream()
                .map(Step::message)
                .filter(Message.Result.class::isInstance)
                .map(Message.Result.class::cast)
                .map(result -> "\n- " + Texts.shorten(result.tool(), 64) + (result.failed() ? " failed" : " returned"))
                .toList();
        return "%s is %s%s. Its task: %s\nFinished calls: %d%s"
                .formatted(
                        run.agent(),
                        Texts.word(run.status()),
                        run.waitingOn() == null ? "" : " on " + run.waitingOn(),
                        Json.write(Chats.oneLine(run.input(), LONGEST_LINE)),
                        calls.size(),
                        String.join("", calls.subList(Math.max(0, calls.size() - CALLS_TOLD), calls.size())));
    }
}
