package steward.domain.run;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import steward.domain.model.Message;

/**
 * One entry of a run's journal.
 *
 * @param charge set on a model's reply
 * @param covers set on a summary: the last turn that it stands for
 */
public record Step(
        int turn,
        int slot,
        Message message,
        Instant at,
        int millis,
        @Nullable Charge charge,
        @Nullable Integer covers) {
    /** A summary sits just before the first reply that was made from it. */
    public static final int SUMMARY_SLOT = -1;

    public record Charge(String model, long input, long output, long microUsd) {}

    public static Step of(StepKey key, Message message, Instant at, int millis) {
        return new Step(key.turn(), key.slot(), message, at, millis, null, null);
    }

    public StepKey key() {
        return new StepKey(turn, slot);
    }
}
