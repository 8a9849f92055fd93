package steward.features.chat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.db.Database;
import steward.dispatch.runs.Journal;
import steward.domain.RunId;
import steward.domain.Texts;
import steward.domain.model.Message;
import steward.domain.model.ToolCall;
import steward.domain.run.Step;
import steward.domain.run.StepKey;

/** The calls and results behind an earlier reply, as a later run is shown them. */
@Component
final class Workings {
    private static final int SHORTEST_RESULT = 40;

    /** Some turns of a run, as they stood at some time. */
    record Stretch(RunId run, int afterTurn, @Nullable Integer lastTurn, Instant asOf) {}

    private final Database db;
    private final Journal journal;

    Workings(Database db, Journal journal) {
        this.db = db;
        this.journal = journal;
    }

    /** Each call has a result: its own, cut to a share of the room, or word that it still waits. */
    List<Message> of(Stretch stretch, long room) {
        List<Step> steps =
                journal
                        .after(stretch.run(), new StepKey(stretch.afterTurn(), Short.MAX_VALUE), Integer.MAX_VALUE)
                        .stream()
                        .filter(step -> !step.at().isAfter(stretch.asOf())
                                && (stretch.lastTurn() == null || step.turn() <= stretch.lastTurn()))
                        .toList();
        Map<StepKey, Message> stored = steps.stream().collect(Collectors.toMap(Step::key, Step::message));
        int calls = steps.stream()
                .mapToInt(step -> step.message() instanceof Message.Reply reply
                        ? reply.calls().size()
                        : 0)
                .sum();
        int share = Math.clamp(room / Math.max(1, calls), SHORTEST_RESULT, Integer.MAX_VALUE);
        var messages = new ArrayList<Message>();
        for (Step step : steps) {
            if (step.message() instanceof Message.Reply reply && !reply.calls().isEmpty()) {
                messages.add(reply.unsigned());
                for (int slot = 1; slot <= reply.calls().size(); slot++) {
                    ToolCall call = reply.calls().get(slot - 1);
                    messages.add(
                            stored.get(new StepKey(step.turn(), slot)) instanceof Message.Result result
                                    ? new Message.Result(
                                            call.id(),
                                            call.name(),
                                            Texts.shorten(result.content(), share),
                                            result.failed())
                                    : new Message.Result(
                                            call.id(),
                                            call.name(),
                                            unfinished(stretch, new StepKey(step.turn(), slot)),
                                            false));
                }
            }
        }
        return messages;
    }

    private String unfinished(Stretch stretch, StepKey call) {
        if (db.exists("select from runs where id = ? and ended_at <= ?", stretch.run(), stretch.asOf())) {
            return "No result: the work was stopped.";
        }
        boolean carded = db.exists(
                "select from approval_waits where run_id = ? and turn = ? and slot = ?",
                stretch.run(),
                call.turn(),
                call.slot());
        return carded
                ? "Awaiting approval or an answer from a person, so it has not happened. Its outcome will come as a new message."
                : "Still under way. Its outcome will come as a new message.";
    }
}
