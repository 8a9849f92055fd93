package steward.dispatch.people;

import java.time.Duration;
import java.util.Optional;

/** One person's requests in their current minute, as far as this process knows. Times are {@link System#nanoTime}. */
final class Tally {
    static final Duration WINDOW = Duration.ofMinutes(1);

    private long shared;
    private long unshared;
    private long endsAt;

    /** Counts a request. If it is over the limit, returns the time until the next minute begins. */
    synchronized Optional<Duration> count(int limit, long now) {
        if (shared + unshared == 0 || now - endsAt >= 0) {
            shared = 0;
            unshared = 0;
            endsAt = now + WINDOW.toNanos();
        }
        unshared++;
        return shared + unshared > limit ? Optional.of(Duration.ofNanos(endsAt - now)) : Optional.empty();
    }

    synchronized long unshared() {
        return unshared;
    }

    /** Valkey has added {@code requests} of ours, which made its count {@code total}. */
    synchronized void shared(long requests, long total, long windowEnd) {
        unshared = Math.max(0, unshared - requests);
        shared = total;
        endsAt = windowEnd;
    }
}
