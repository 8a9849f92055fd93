package steward.testkit.models;

import java.time.Duration;
import java.util.Map;

/** A refusal before any reply, which each format words as its provider does. */
public sealed interface Fault {
    record RateLimited(Duration retryAfter) implements Fault {}

    record Overloaded() implements Fault {}

    record QuotaSpent() implements Fault {}

    /** @param key the key that was sent, which the error repeats */
    record BadKey(String key) implements Fault {}

    record TooLong() implements Fault {}

    record NoSuchModel() implements Fault {}

    record Invalid(String message) implements Fault {}

    /** Exactly this response. */
    record Http(int status, Map<String, String> headers, String body) implements Fault {
        public Http(int status, String body) {
            this(status, Map.of(), body);
        }
    }
}
