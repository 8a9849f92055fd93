package steward.features.schedules;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.scheduling.support.CronExpression;
import steward.domain.Refusal;

/**
 * A classic cron line, and the instants that it means in a time zone. Spring matches the fields against a clock with no
 * zone; the day rule and daylight saving, where it departs from cron, are decided here.
 */
final class Cron {
    private static final Map<String, String> MACROS = Map.of(
            "@hourly", "0 * * * *",
            "@daily", "0 0 * * *",
            "@midnight", "0 0 * * *",
            "@weekly", "0 0 * * 0",
            "@monthly", "0 0 1 * *",
            "@yearly", "0 0 1 1 *",
            "@annually", "0 0 1 1 *");
    private static final LocalDateTime SOME_MIDNIGHT = LocalDateTime.of(2000, 1, 1, 0, 0);

    /** A time matches if any of these does. */
    private final List<CronExpression> alternatives;

    private final boolean everyHour;

    private Cron(String minute, String hour, String day, String month, String weekday) {
        // Spring's week starts on Monday, and cron's on Sunday.
        String weekdays = weekday.replace("*/", "0-6/").replaceAll("(?i)(?<!-)sun|(?<=(sun|0)-)sun", "0");
        alternatives = unrestricted(day) || unrestricted(weekday)
                ? List.of(expression(minute, hour, day, month, weekdays))
                : List.of(expression(minute, hour, day, month, "*"), expression(minute, hour, "*", month, weekdays));
        CronExpression hours = expression("0", hour, "*", "*", "*");
        everyHour = IntStream.range(0, 24)
                .mapToObj(SOME_MIDNIGHT::plusHours)
                .allMatch(time -> time.equals(hours.next(time.minusSeconds(1))));
    }

    static Cron parse(String line) {
        List<String> fields = Splitter.on(CharMatcher.whitespace())
                .omitEmptyStrings()
                .splitToList(MACROS.getOrDefault(line.strip().toLowerCase(Locale.ROOT), line));
        if (fields.size() != 5) {
            throw refusal("has " + fields.size() + " fields and needs five");
        }
        Cron cron;
        try {
            cron = new Cron(fields.get(0), fields.get(1), fields.get(2), fields.get(3), fields.get(4));
        } catch (IllegalArgumentException wrong) {
            throw refusal("cannot be read (" + Throwables.getRootCause(wrong).getMessage() + ")");
        }
        if (cron.alternatives.stream().allMatch(each -> each.next(SOME_MIDNIGHT) == null)) {
            throw refusal("names a day that never comes");
        }
        return cron;
    }

    /** The first slot after this instant. */
    Instant next(Instant after, ZoneId zone) {
        return everyHour ? byElapsedTime(after.plusNanos(1), zone.getRules()) : byWallClock(after, zone);
    }

    /** Each local time fires once: a skipped one when the clocks jump, and a doubled one the first time round. */
    private Instant byWallClock(Instant after, ZoneId zone) {
        LocalDateTime time = LocalDateTime.ofInstant(after, zone);
        while (true) {
            time = nextMatch(time);
            ZoneOffsetTransition change = zone.getRules().getTransition(time);
            Instant slot = change != null && change.isGap()
                    ? change.getInstant()
                    : time.atZone(zone).toInstant();
            if (slot.isAfter(after)) {
                return slot;
            }
        }
    }

    /** A job for every hour keeps its rhythm through a change, and does not fall silent in the repeated hour. */
    private Instant byElapsedTime(Instant from, ZoneRules rules) {
        ZoneOffset offset = rules.getOffset(from);
        Instant slot =
                nextMatch(LocalDateTime.ofInstant(from, offset).minusNanos(1)).toInstant(offset);
        ZoneOffsetTransition change = rules.nextTransition(from);
        return change == null || slot.isBefore(change.getInstant()) ? slot : byElapsedTime(change.getInstant(), rules);
    }

    private LocalDateTime nextMatch(LocalDateTime after) {
        return alternatives.stream()
                .flatMap(each -> Stream.ofNullable(each.next(after)))
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    private static boolean unrestricted(String field) {
        return field.startsWith("*") || field.equals("?");
    }

    private static CronExpression expression(String... fields) {
        return CronExpression.parse("0 " + String.join(" ", fields));
    }

    private static Refusal refusal(String fault) {
        return Refusal.invalid(
                "cron",
                fault + ". Write minute, hour, day of month, month and day of week, such as '30 7 * * mon-fri'.");
    }
}
