package steward.activities.loop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import steward.domain.Texts;
import steward.domain.model.Message;
import steward.domain.model.ModelInfo;
import steward.domain.run.Prefix;
import steward.domain.run.Step;
import steward.domain.run.StepKey;
import steward.domain.run.ToolNames;
import steward.domain.run.Transcript;

/**
 * The part of a transcript that a model is shown: the task, the latest summary and the turns since, with long texts
 * clipped. The same transcript and size always give the same messages, which keeps caches and signatures valid.
 */
final class Window {
    /** Tokens for the framing around each message and tool. */
    private static final int FRAMING = 24;

    private static final int BYTES_PER_TOKEN = 3;
    private static final int LONGEST_RESULT = 32_000;
    private static final int SHORTEST_CLIP = 200;

    /**
     * @param likelyTokens decides when to compact
     * @param mostTokens is what the budget reserves: no tokenizer makes more than a token of a byte
     */
    record Shown(List<Message> messages, long likelyTokens, long mostTokens) {}

    private record Entry(Message message, long bytes) {}

    private final Transcript transcript;
    private final long prefixBytes;
    private final Map<StepKey, Entry> entries = new HashMap<>();
    private final @Nullable LongFunction<List<Message>> chat;
    private @Nullable List<Entry> earlier;
    private long room;
    private boolean narrowed;
    private @Nullable Step summary;

    Window(Transcript transcript, Prefix prefix, ModelInfo model) {
        this(transcript, prefix, model, null);
    }

    /** @param chat for a run that speaks in a chat: the messages before its own that fit in so many bytes */
    Window(Transcript transcript, Prefix prefix, ModelInfo model, @Nullable LongFunction<List<Message>> chat) {
        this.chat = chat;
        this.transcript = transcript;
        prefixBytes = bytes(prefix.system())
                + prefix.tools().stream()
                        .mapToLong(tool -> bytes(tool.name() + tool.description() + tool.schema()))
                        .sum();
        room = Math.max(model.contextWindow() - model.outputCap(), model.contextWindow() / 2);
        summary = transcript.steps().stream()
                .filter(step -> step.covers() != null)
                .reduce((_, later) -> later)
                .orElse(null);
    }

    static long bytes(String text) {
        return FRAMING + (long) text.getBytes(UTF_8).length;
    }

    Shown show() {
        var messages = new ArrayList<Message>();
        long reported = 0;
        long unreported = prefixBytes;
        for (Entry entry : earlier()) {
            messages.add(entry.message());
            unreported += entry.bytes();
        }
        for (Step step : visibleSteps()) {
            Entry entry = entry(step);
            messages.add(entry.message());
            unreported += entry.bytes();
            if (step.charge() != null && step.covers() == null && !beforeSummary(step) && !narrowed) {
                reported = step.charge().input() + step.charge().output();
                unreported = entry.bytes();
            }
        }
        return new Shown(messages, reported + unreported / BYTES_PER_TOKEN, reported + unreported);
    }

    boolean crowded(Shown shown) {
        return shown.likelyTokens() > room * 0.8;
    }

    /** The provider refused a prompt that should have fitted, so its real context is smaller. */
    void narrowBelow(long refusedTokens) {
        room = Math.min(room, refusedTokens) * 2 / 3;
        narrowed = true;
        earlier = null;
        entries.clear();
    }

    /** How many characters of text the summariser can be given at once. */
    int chunkLength() {
        return Math.clamp(room, SHORTEST_CLIP, 400_000);
    }

    /** The last turn that a new summary should stand for. Whole turns go, so a call never loses its result; the newest stays. */
    OptionalInt turnToSummariseUpTo() {
        int upTo = transcript.turns() - 1;
        long kept = turnBytes(transcript.turns());
        while (upTo > covered() + 1 && kept + turnBytes(upTo) < room * BYTES_PER_TOKEN / 4) {
            kept += turnBytes(upTo--);
        }
        return upTo > covered() ? OptionalInt.of(upTo) : OptionalInt.empty();
    }

    /** What a summary up to that turn replaces, the earlier summary included. */
    List<Message> upTo(int turn) {
        return visibleSteps().stream()
                .filter(step -> step.covers() != null || (step.turn() > 0 && step.turn() <= turn))
                .map(step -> entry(step).message())
                .toList();
    }

    void summarised(Step newSummary) {
        summary = newSummary;
        entries.clear();
    }

    /** A chat's earlier messages get about a third of the room. */
    private List<Entry> earlier() {
        if (earlier == null) {
            earlier = chat == null
                    ? List.of()
                    : chat.apply(room).stream().map(Window::measured).toList();
        }
        return earlier;
    }

    private List<Step> visibleSteps() {
        var steps = new ArrayList<Step>();
        int covered = covered();
        for (Step step : transcript.steps()) {
            if (summary != null && step.turn() == covered + 1 && step.slot() == 0) {
                steps.add(summary);
            }
            if (step.turn() == 0 || (step.turn() > covered && step.covers() == null)) {
                // In a chat, the person's own words come last, as they are what is to be answered.
                steps.add(chat != null && step.key().equals(StepKey.BACKGROUND) ? 0 : steps.size(), step);
            }
        }
        return steps;
    }

    private int covered() {
        return summary == null ? 0 : requireNonNull(summary.covers());
    }

    private boolean beforeSummary(Step step) {
        return summary != null && step.turn() < summary.turn();
    }

    private long turnBytes(int turn) {
        return entry(transcript.opening(turn)).bytes()
                + transcript.responses(turn).stream()
                        .mapToLong(step -> entry(step).bytes())
                        .sum();
    }

    private Entry entry(Step step) {
        return entries.computeIfAbsent(step.key(), _ -> measured(shown(step)));
    }

    private static Entry measured(Message message) {
        long calls = message instanceof Message.Reply reply
                ? reply.calls().stream()
                        .mapToLong(call -> bytes(call.id() + call.name() + call.arguments()))
                        .sum()
                : 0;
        return new Entry(message, bytes(message.words()) + calls);
    }

    private Message shown(Step step) {
        return switch (step.message()) {
            case Message.Said(var text, var pictures) ->
                new Message.Said(clip(text, step, step.turn() == 0 ? room : room / 2), pictures);
            case Message.Reply reply -> beforeSummary(step) || narrowed ? reply.unsigned() : reply;
            case Message.Result result ->
                new Message.Result(
                        result.callId(),
                        result.tool(),
                        clip(
                                result.content(),
                                step,
                                Math.min(
                                        LONGEST_RESULT,
                                        room
                                                / Math.max(
                                                        2,
                                                        transcript
                                                                .calls(step.turn())
                                                                .size()))),
                        result.failed());
        };
    }

    private static String clip(String text, Step step, long limit) {
        int length = Math.clamp(limit, SHORTEST_CLIP, Integer.MAX_VALUE);
        if (text.length() <= length) {
            return text;
        }
        String head = Texts.head(text, length);
        return head
                + "\n[Clipped at %d of %d characters. To read on: %s {\"turn\":%d,\"slot\":%d,\"offset\":%d,\"length\":%d}]"
                        .formatted(
                                head.length(),
                                text.length(),
                                ToolNames.READ_MORE,
                                step.turn(),
                                step.slot(),
                                head.length(),
                                Math.clamp(length / 3, 100, 20_000));
    }
}
