package steward.features.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.Json;
import steward.dispatch.db.Database;
import steward.dispatch.runs.Journal;
import steward.domain.RunId;
import steward.domain.Texts;
import steward.domain.model.Message;
import steward.domain.model.ToolCall;
import steward.domain.run.Step;
import steward.domain.run.StepKey;
import steward.domain.run.ToolNames;

/** The calls and results behind an earlier reply, as a later run is shown them. */
@Component
final class Workings {
    private static final int LEAST_BYTES = 200;

    /** Some turns of a run, as they stood at some time. */
    record Stretch(RunId run, int afterTurn, @Nullable Integer lastTurn, Instant asOf) {}

    private final Database db;
    private final Journal journal;

    Workings(Database db, Journal journal) {
        this.db = db;
        this.journal = journal;
    }

    /** The start of a text that takes at most so many bytes in a request, in whatever script it is. */
    static String head(String text, long bytes) {
        String head = text;
        long most = Math.max(bytes, LEAST_BYTES);
        for (long size = bytesOf(head); size > most; size = bytesOf(head)) {
            head = Texts.head(head, (int) (head.length() * most / size));
        }
        return head;
    }

    static String clip(String text, long bytes) {
        String head = head(text, bytes);
        return head.length() < text.length() ? head + "…" : text;
    }

    static long bytesOf(Object value) {
        return Json.write(value).getBytes(UTF_8).length;
    }

    static boolean onlyHandsOver(Message.Reply reply) {
        return reply.calls().stream().allMatch(call -> call.name().equals(ToolNames.HAND_OVER));
    }

    /** Each call has a result: its own, or word that it still waits. Both are cut to a share of the room, which is in bytes. */
    List<Message> of(List<Stretch> stretches, long room) {
        return stretches.stream()
                .flatMap(stretch -> of(stretch, room / stretches.size()).stream())
                .toList();
    }

    private List<Message> of(Stretch stretch, long room) {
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
        long share = room / Math.max(1, calls);
        var messages = new ArrayList<Message>();
        for (Step step : steps) {
            if (step.message() instanceof Message.Reply reply && !onlyHandsOver(reply)) {
                List<ToolCall> shown = reply.calls().stream()
                        .map(call -> clip(call, share / 2))
                        .toList();
                messages.add(new Message.Reply(clip(reply.text(), share / 4), shown, null));
                for (int slot = 1; slot <= reply.calls().size(); slot++) {
                    ToolCall call = shown.get(slot - 1);
                    messages.add(
                            stored.get(new StepKey(step.turn(), slot)) instanceof Message.Result result
                                    ? new Message.Result(
                                            call.id(),
                                            call.name(),
                                            clip(result.content(), share - bytesOf(call.arguments())),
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

    /** Arguments must stay a JSON object. */
    private static ToolCall clip(ToolCall call, long bytes) {
        String start = clip(call.arguments(), bytes);
        return start.equals(call.arguments())
                ? call
                : new ToolCall(call.id(), call.name(), Json.write(Json.object().put("clipped_arguments", start)));
    }

    private String unfinished(Stretch stretch, StepKey call) {
        if (db.exists("select from runs where id = ? and ended_at <= ?", stretch.run(), stretch.asOf())) {
            boolean tried = db.exists(
                    "select from approval_waits join effects using (approval_id) where run_id = ? and turn = ? and slot = ? and outcome <> 'failed'",
                    stretch.run(),
                    call.turn(),
                    call.slot());
            return tried
                    ? "The work was stopped after this had set out, so it may have happened. Do not repeat it."
                    : "No result: the work was stopped.";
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
