package steward.features.schedules;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import steward.domain.Refusal;

/** The fields in which a caller says when. */
interface When {
    String CRON = "To repeat: five fields, such as '30 7 * * mon-fri'.";
    String AT = "For once: a local time such as 2030-01-31T09:00, or one with an offset.";
    String DELAY = "For once: seconds from now.";
    String ZONE = "Such as Europe/Berlin; the business's own by default.";
    long LONGEST_DELAY = 10 * 366 * 86_400L;

    @Nullable
    String cron();

    @Nullable
    String at();

    @Nullable
    Long delaySeconds();

    @Nullable
    ZoneId timeZone();

    default boolean namesATime() {
        return cron() != null || at() != null || delaySeconds() != null;
    }

    default Timing timing(ZoneId usualZone, Instant now) {
        ZoneId zone = requireNonNullElse(timeZone(), usualZone);
        String cron = cron();
        String at = at();
        Long delay = delaySeconds();
        if (Stream.of(cron, at, delay).filter(Objects::nonNull).count() != 1) {
            throw Refusal.invalid(
                    cron == null && at != null ? "at" : "cron", "give exactly one of cron, at and delay_seconds.");
        }
        if (cron != null) {
            var _ = Cron.parse(cron);
            return new Timing(cron.strip(), null, zone);
        }
        Instant once = at != null ? future(at, zone, now) : now.plusSeconds(requireNonNull(delay));
        return new Timing(null, once.truncatedTo(ChronoUnit.MILLIS), zone);
    }

    private static Instant future(String text, ZoneId zone, Instant now) {
        Instant at;
        try {
            var read = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    text.strip().replace(' ', 'T'), OffsetDateTime::from, LocalDateTime::from);
            at = read instanceof LocalDateTime local ? local.atZone(zone).toInstant() : Instant.from(read);
        } catch (DateTimeParseException _) {
            throw Refusal.invalid("at", "must be a date and time, such as 2030-01-31T09:00 or 2030-01-31T09:00:00Z.");
        }
        if (!at.isAfter(now) || at.isAfter(now.plusSeconds(LONGEST_DELAY))) {
            throw Refusal.invalid(
                    "at", "must be in the future, within ten years. It is now " + Timing.inWords(now, zone) + ".");
        }
        return at;
    }
}
