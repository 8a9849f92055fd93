package steward.domain.work;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Nothing can be done until a wake-up signal or, if it is set, {@code until}. */
public record Wait(String on, @Nullable Instant until) {
    public static final String A_MODEL = "a model";

    /** Ends when the first of the two does. */
    public Wait and(Wait other) {
        return new Wait(on.contains(other.on) ? on : on + ", " + other.on, earlier(until, other.until));
    }

    public static @Nullable Instant earlier(@Nullable Instant one, @Nullable Instant other) {
        return one == null || (other != null && other.isBefore(one)) ? other : one;
    }
}
