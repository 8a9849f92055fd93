package steward.domain;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A request that Steward declines. The message names the cause and the mend, for a person or a model to act on. */
public final class Refusal extends RuntimeException {
    public enum Kind {
        MALFORMED,
        INVALID,
        UNAUTHENTICATED,
        FORBIDDEN,
        NOT_FOUND,
        CONFLICT,
        TOO_LARGE,
        TOO_MANY,
        UNAVAILABLE
    }

    private final Kind kind;
    private final @Nullable String field;

    private final @Nullable Duration retryAfter;

    public Refusal(Kind kind, @Nullable String field, String message) {
        this(kind, field, message, null);
    }

    private Refusal(Kind kind, @Nullable String field, String message, @Nullable Duration retryAfter) {
        super(message, null, false, false);
        this.kind = kind;
        this.field = field;
        this.retryAfter = retryAfter;
    }

    public static Refusal tooMany(String why, Duration retryAfter) {
        return new Refusal(Kind.TOO_MANY, null, why, retryAfter);
    }

    public static Refusal invalid(String field, String why) {
        return new Refusal(Kind.INVALID, field, field + ": " + why);
    }

    public static Refusal notFound(String what, Object id) {
        return new Refusal(Kind.NOT_FOUND, null, "There is no " + what + " '" + id + "' in this workspace.");
    }

    public static Refusal forbidden(String why) {
        return new Refusal(Kind.FORBIDDEN, null, why);
    }

    public static Refusal conflict(String why) {
        return new Refusal(Kind.CONFLICT, null, why);
    }

    public static Refusal unavailable(String why) {
        return new Refusal(Kind.UNAVAILABLE, null, why);
    }

    public @Nullable Duration retryAfter() {
        return retryAfter;
    }

    public Kind kind() {
        return kind;
    }

    public @Nullable String field() {
        return field;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
