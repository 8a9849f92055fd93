package steward.domain.run;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How long an agent waits for other agents. The clock stands still while one of them is waiting for a person. */
public final class WaitClock {
    public static final Duration LIMIT = Duration.ofMinutes(8);

    /** A time in which a card was open. It has no end while the card is pending. */
    public record Span(Instant opened, @Nullable Instant closed) {}

    private WaitClock() {}

    /** Empty while the clock stands still. */
    public static Optional<Instant> deadline(Instant since, List<Span> waitingForPeople) {
        Instant deadline = since.plus(LIMIT);
        Instant counted = since;
        for (Span span : waitingForPeople.stream()
                .sorted(Comparator.comparing(Span::opened))
                .toList()) {
            if (!span.opened().isBefore(deadline)) {
                break;
            }
            if (span.closed() == null) {
                return Optional.empty();
            }
            if (span.closed().isAfter(counted)) {
                deadline = deadline.plus(
                        Duration.between(span.opened().isAfter(counted) ? span.opened() : counted, span.closed()));
                counted = span.closed();
            }
        }
        return Optional.of(deadline);
    }
}
