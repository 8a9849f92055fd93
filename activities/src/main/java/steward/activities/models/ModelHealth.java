package steward.activities.models;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How one model's endpoint has answered this process.
 *
 * @param problem the cause and the mend, unless it is up or untried
 */
public record ModelHealth(
        String model,
        State state,
        @Nullable Instant since,
        @Nullable String problem) {
    public enum State {
        UNTRIED,
        UP,
        FAILING,
        NOT_SET_UP
    }
}
