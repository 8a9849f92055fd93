package steward.activities.loop;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.springframework.stereotype.Component;
import steward.dispatch.models.Models;
import steward.dispatch.notices.Notices;
import steward.dispatch.people.Directory;
import steward.dispatch.runs.Attempt;
import steward.domain.work.Wait;

/** What a run does while no model can answer: it waits, ever longer, and the owners are told once a day. A refused key is told once. */
@Component
final class ModelOutages {
    private static final Duration WORTH_TELLING = Duration.ofMinutes(10);
    private static final Duration LONGEST_PAUSE = Duration.ofHours(1);
    private static final Duration GIVE_UP = Duration.ofDays(7);

    private final Notices notices;
    private final Directory directory;
    private final Clock clock;

    ModelOutages(Notices notices, Directory directory, Clock clock) {
        this.notices = notices;
        this.directory = directory;
        this.clock = clock;
    }

    Stop waitOut(Attempt attempt, Models.Completion.Unavailable outage) {
        Instant now = clock.instant();
        Duration stuck = Duration.between(attempt.lastProgress(), now);
        if (stuck.compareTo(GIVE_UP) > 0) {
            return new Stop.Failed("No model answered for " + GIVE_UP.toDays() + " days. " + outage.reason());
        }
        if (outage.needsOwner() || stuck.plus(outage.retryAfter()).compareTo(WORTH_TELLING) > 0) {
            notices.post(
                    (outage.needsOwner() ? "model-refused:" : "model-down:")
                            + directory.workspace().today(outage.needsOwner() ? attempt.lastProgress() : now),
                    "Work is waiting for a model",
                    outage.reason() + "\nNothing is lost: the work goes on by itself once a model answers.",
                    null,
                    null);
        }
        Duration backOff = Collections.min(List.of(stuck.dividedBy(4), LONGEST_PAUSE));
        return new Stop.Waiting(new Wait(
                Wait.A_MODEL, now.plus(Collections.max(List.of(outage.retryAfter(), backOff, Duration.ofSeconds(1))))));
    }
}
