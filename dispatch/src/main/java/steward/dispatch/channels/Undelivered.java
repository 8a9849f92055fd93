package steward.dispatch.channels;

import java.time.Duration;

/** A channel's failure to carry a message. Its text holds no secret. */
public final class Undelivered extends Exception {
    public enum Kind {
        /** Certainly not delivered, and a later try may work. */
        NOT_NOW,
        /** Certainly not delivered, and it never will be. */
        REFUSED,
        /** It may have been delivered. */
        UNKNOWN
    }

    private final Kind kind;
    private final Duration retryAfter;

    public Undelivered(Kind kind, String reason, Duration retryAfter) {
        super(reason, null, false, false);
        this.kind = kind;
        this.retryAfter = retryAfter;
    }

    public Kind kind() {
        return kind;
    }

    /** The least time to wait before another try. */
    public Duration retryAfter() {
        return retryAfter;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
