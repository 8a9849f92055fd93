package steward.domain.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WaitClockTest {
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

    private static Instant minute(int minute) {
        return START.plus(Duration.ofMinutes(minute));
    }

    @Test
    void theDeadlineComesAfterEightMinutesInWhichNoCardWasOpen() {
        for (int seed = 0; seed < 1000; seed++) {
            var random = new Random(seed);
            List<WaitClock.Span> spans = random.ints(random.nextInt(5), -10, 30)
                    .mapToObj(opened -> new WaitClock.Span(minute(opened), minute(opened + random.nextInt(15))))
                    .toList();

            int lastCounted = IntStream.iterate(0, each -> each + 1)
                    .filter(each -> spans.stream()
                            .noneMatch(span -> !span.opened().isAfter(minute(each))
                                    && span.closed().isAfter(minute(each))))
                    .skip(7)
                    .findFirst()
                    .orElseThrow();

            assertThat(WaitClock.deadline(START, spans)).as("seed %d", seed).contains(minute(lastCounted + 1));
        }
    }

    @Test
    void aPendingCardStopsTheClockUnlessTheWaitHadRunOut() {
        assertThat(WaitClock.deadline(START, List.of(new WaitClock.Span(minute(7), null))))
                .isEmpty();
        assertThat(WaitClock.deadline(START, List.of(new WaitClock.Span(minute(9), null))))
                .contains(minute(8));
    }
}
