package steward.testkit.models;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import steward.testkit.models.Conversation.Call;

/** What a script has the model do with one request. Each method returns a changed copy. */
public final class Answer {
    /** {@code input} includes the cached tokens and {@code output} the reasoning; each format reports them its own way. */
    public record Tokens(int input, int cacheRead, int cacheWrite, int output, int reasoning) {}

    public enum Stop {
        DONE,
        OUTPUT_CAP,
        DECLINED,
        /** The provider could not make a valid call of what the model wrote. */
        MALFORMED_CALL
    }

    public enum Delivery {
        STREAM,
        /** One JSON document, from a server that ignores {@code stream}. */
        WHOLE,
        NO_USAGE,
        /** The stream ends cleanly before the reply does. */
        ENDS_EARLY,
        /** The connection is dropped in mid-stream. */
        DROPS,
        /** The stream goes silent and stays open. */
        STALLS,
        /** The provider reports an overload after its 200. */
        ERRS
    }

    String text = "";
    List<Call> calls = List.of();
    Stop stop = Stop.DONE;
    Delivery delivery = Delivery.STREAM;
    boolean signed;
    Duration delay = Duration.ZERO;
    CountDownLatch gate = new CountDownLatch(0);

    @Nullable
    Tokens tokens;

    @Nullable
    Fault fault;

    private Answer() {}

    public static Answer say(String text) {
        return new Answer().with(answer -> answer.text = text);
    }

    /** @param arguments a string is sent as it is, even if it is broken JSON; anything else is written as JSON */
    public static Answer call(String tool, Object arguments) {
        return new Answer().andCall(tool, arguments);
    }

    public static Answer fail(Fault fault) {
        return new Answer().with(answer -> answer.fault = fault);
    }

    public Answer andCall(String tool, Object arguments) {
        String json = arguments instanceof String raw ? raw : Dialect.JSON.writeValueAsString(arguments);
        var call = new Call("", tool, json);
        return with(answer ->
                answer.calls = Stream.concat(calls.stream(), Stream.of(call)).toList());
    }

    public Answer using(int input, int output) {
        return using(new Tokens(input, 0, 0, output, 0));
    }

    public Answer using(Tokens used) {
        return with(answer -> answer.tokens = used);
    }

    /** Adds signed reasoning, which the stand-in checks when it comes back. Gemini always signs its calls. */
    public Answer signed() {
        return with(answer -> answer.signed = true);
    }

    public Answer stopping(Stop reason) {
        return with(answer -> answer.stop = reason);
    }

    public Answer delivered(Delivery way) {
        return with(answer -> answer.delivery = way);
    }

    public Answer after(Duration wait) {
        return with(answer -> answer.delay = wait);
    }

    /** Holds the answer until the latch opens, noticing meanwhile if the caller hangs up. */
    public Answer once(CountDownLatch latch) {
        return with(answer -> answer.gate = latch);
    }

    private Answer with(Consumer<Answer> change) {
        var copy = new Answer();
        copy.text = text;
        copy.calls = calls;
        copy.stop = stop;
        copy.delivery = delivery;
        copy.signed = signed;
        copy.delay = delay;
        copy.gate = gate;
        copy.tokens = tokens;
        copy.fault = fault;
        change.accept(copy);
        return copy;
    }

    Tokens tokensFor(Conversation asked) {
        int written = text.length()
                + calls.stream().mapToInt(call -> call.arguments().length()).sum();
        return tokens != null
                ? tokens
                : new Tokens(asked.tokens(), 0, 0, Math.min(asked.outputCap(), 1 + written / 4), 0);
    }
}
