package steward.domain.run;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import steward.domain.Texts;
import steward.domain.model.Message;
import steward.domain.model.ToolCall;

/** The limits that stop a run which is getting nowhere. Each gives the reason that the run fails with. */
public final class Caps {
    public static final int DEFAULT_MAX_STEPS = 25;
    public static final int MAX_DEPTH = 4;
    public static final int SPAWNS_PER_HOUR = 50;
    public static final int CALLS_PER_REPLY = 128;
    public static final Message.Said CUT_OFF = new Message.Said(
            "Your reply was cut off at the length limit, and no tool ran. Give it again, whole and shorter.");
    public static final Message.Said EMPTY =
            new Message.Said("Your reply was empty. Call a tool, or give your answer.");

    private static final int ERRORS_IN_A_ROW = 3;
    private static final int IDENTICAL_TURNS = 3;

    private Caps() {}

    public static Optional<String> beforeAsking(Transcript transcript, int maxSteps) {
        int turns = transcript.turns();
        if (turns >= ERRORS_IN_A_ROW
                && IntStream.range(0, ERRORS_IN_A_ROW)
                        .allMatch(back -> onlyErrors(transcript.responses(turns - back)))) {
            Message last = List.copyOf(transcript.responses(turns)).getLast().message();
            return Optional.of("Stopped after " + ERRORS_IN_A_ROW + " errors in a row. The last: "
                    + Texts.shorten(last.words(), 500));
        }
        return turns < maxSteps
                ? Optional.empty()
                : Optional.of("Stopped at max_steps (" + maxSteps
                        + ") before it had an answer. Raise the agent's max_steps, or give it a smaller task.");
    }

    /** Asking again after children that are still at work is not a loop. */
    public static Optional<String> beforeCalling(Transcript transcript, BooleanSupplier childrenAtWork) {
        int turns = transcript.turns();
        List<ToolCall> calls = transcript.calls(turns);
        if (calls.size() > CALLS_PER_REPLY) {
            return Optional.of("Stopped because the model made " + calls.size()
                    + " tool calls in one reply. The limit is " + CALLS_PER_REPLY + ".");
        }
        boolean looping = turns > IDENTICAL_TURNS
                && IntStream.rangeClosed(1, IDENTICAL_TURNS)
                        .allMatch(back ->
                                withoutIds(transcript.calls(turns - back)).equals(withoutIds(calls)))
                && !(Set.of(ToolNames.WAIT_FOR_AGENTS, ToolNames.COLLABORATION_STATUS)
                                .contains(calls.getFirst().name())
                        && childrenAtWork.getAsBoolean());
        return looping
                ? Optional.of("Stopped because the model repeated an identical call to "
                        + calls.getFirst().name() + " " + (IDENTICAL_TURNS + 1) + " times.")
                : Optional.empty();
    }

    private static List<ToolCall> withoutIds(List<ToolCall> calls) {
        return calls.stream()
                .map(call -> new ToolCall("", call.name(), call.arguments()))
                .toList();
    }

    private static boolean onlyErrors(Collection<Step> responses) {
        return !responses.isEmpty()
                && responses.stream()
                        .map(Step::message)
                        .allMatch(message -> message instanceof Message.Result result
                                ? result.failed()
                                : message.equals(CUT_OFF) || message.equals(EMPTY));
    }
}
