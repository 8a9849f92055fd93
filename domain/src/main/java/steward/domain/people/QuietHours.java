package steward.domain.people;

import java.time.Instant;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.Optional;
import steward.domain.Describe;

/** A daily span of local time, which may cross midnight, in which cards and notices are held. */
public record QuietHours(
        @Describe("Such as 22:00.") LocalTime from,
        @Describe("Such as 07:30.") LocalTime until) {
    /** When the quiet that covers this moment ends, if one does. */
    public Optional<Instant> endAfter(ZonedDateTime now) {
        LocalTime time = now.toLocalTime();
        boolean started = !time.isBefore(from);
        boolean ended = !time.isBefore(until);
        if (from.isAfter(until) ? !started && ended : !started || ended) {
            return Optional.empty();
        }
        ZonedDateTime end = (ended ? now.plusDays(1) : now).with(until);
        return Optional.of(end.toInstant()).filter(now.toInstant()::isBefore);
    }
}
