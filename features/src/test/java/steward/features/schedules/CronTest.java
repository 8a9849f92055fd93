package steward.features.schedules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.*;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import steward.domain.Refusal;

class CronTest {
    private static final List<String> MONTHS =
            List.of("", "jan", "FEB", "Mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
    private static final List<String> DAYS = List.of("sun", "MON", "Tue", "wed", "thu", "fri", "sat");

    private final Random random = new Random(20270328);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 9 * * 1-5     | Europe/Berlin       | 2027-03-25T12:00 | 03-26T09:00+01:00 03-29T09:00+02:00 03-30T09:00+02:00
            30 2 * * *      | Europe/Berlin       | 2027-03-26T12:00 | 03-27T02:30+01:00 03-28T03:00+02:00 03-29T02:30+02:00
            30 2 * * *      | Europe/Berlin       | 2027-10-29T12:00 | 10-30T02:30+02:00 10-31T02:30+02:00 11-01T02:30+01:00
            30 * * * *      | Europe/Berlin       | 2027-10-31T01:45 | 10-31T02:30+02:00 10-31T02:30+01:00 10-31T03:30+01:00
            30 * * * *      | Europe/Berlin       | 2027-03-28T01:00 | 03-28T01:30+01:00 03-28T03:30+02:00 03-28T04:30+02:00
            @daily          | America/Santiago    | 2027-09-04T12:00 | 09-05T01:00-03:00 09-06T00:00-03:00
            15 2 * * *      | Australia/Lord_Howe | 2027-10-02T12:00 | 10-03T02:30+11:00 10-04T02:15+11:00
            0 0 13 * fri    | UTC                 | 2027-01-05T00:00 | 01-08T00:00Z 01-13T00:00Z 01-15T00:00Z
            0 0 */2 * fri   | UTC                 | 2027-01-02T00:00 | 01-15T00:00Z 01-29T00:00Z 02-05T00:00Z
            0 0 * * */2     | UTC                 | 2027-01-02T00:00 | 01-03T00:00Z 01-05T00:00Z 01-07T00:00Z 01-09T00:00Z
            0 0 30 feb mon  | UTC                 | 2027-01-02T00:00 | 02-01T00:00Z 02-08T00:00Z
            0 0 * * FRI-SUN | UTC                 | 2027-01-02T00:00 | 01-03T00:00Z 01-08T00:00Z 01-09T00:00Z
            0 18 L * *      | UTC                 | 2027-01-02T00:00 | 01-31T18:00Z 02-28T18:00Z
            0 9 * * mon#1   | UTC                 | 2027-01-02T00:00 | 01-04T09:00Z 02-01T09:00Z 03-01T09:00Z
            """)
    void aLineMeansTheseTimes(String line, ZoneId zone, LocalDateTime from, String times) {
        List<Instant> expected = Stream.of(times.split(" "))
                .map(time -> OffsetDateTime.parse("2027-" + time).toInstant())
                .toList();

        assertThat(slots(line, zone, from.atZone(zone).toInstant()).limit(expected.size()))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "every day",
                "* * * *",
                "0 0 9 * * *",
                "60 * * * *",
                "0 24 * * *",
                "0 0 0 * *",
                "0 0 * 13 *",
                "0 0 * * 8",
                "*/0 * * * *",
                "5-1 * * * *",
                "0 0 * * funday",
                "0 0 30 2 *",
                "-1 * * * *",
                "@reboot",
                "99999999999 * * * *",
                ", * * * *"
            })
    void aBadLineIsRefusedWithAnExample(String line) {
        assertThatThrownBy(() -> Cron.parse(line))
                .isInstanceOf(Refusal.class)
                .hasMessageStartingWith("cron: ")
                .hasMessageContaining("such as");
    }

    @Test
    void aRareDayIsStillFound() {
        assertThat(slots("0 0 29 2 *", ZoneOffset.UTC, Instant.parse("2096-03-01T00:00:00Z"))
                        .findFirst())
                .contains(Instant.parse("2104-02-29T00:00:00Z"));
    }

    @Test
    void inEveryZoneADailyTimeNearAChangeFiresOnceADay() {
        for (Change change : changes()) {
            LocalDateTime time = change.transition.getDateTimeBefore().plusMinutes(random.nextInt(-70, 70));
            Instant from = time.minusDays(2).atZone(change.zone).toInstant().minusSeconds(1);

            List<Instant> slots = slots(time.getMinute() + " " + time.getHour() + " * * *", change.zone, from)
                    .limit(5)
                    .toList();

            for (int day = 0; day < 5; day++) {
                LocalDateTime wanted = time.plusDays(day - 2);
                assertThat(LocalDateTime.ofInstant(slots.get(day), change.zone))
                        .as("%s in %s", wanted, change.zone)
                        .isEqualTo(
                                change.zone.getRules().getValidOffsets(wanted).isEmpty()
                                        ? change.transition.getDateTimeAfter()
                                        : wanted);
            }
        }
    }

    @Test
    void anyLineAgreesWithADaemonThatWatchesTheClockThroughAChange() {
        List<Change> changes = changes();
        for (int trial = 0; trial < 400; trial++) {
            Change change = changes.get(random.nextInt(changes.size()));
            var line = new Line(field(0, 59, null), field(0, 23, null), Field.ANY, Field.ANY, field(0, 7, DAYS));
            assertAgrees(
                    line,
                    change.zone,
                    change.transition.getInstant().minus(Duration.ofMinutes(random.nextInt(-60, 1500))),
                    2);
        }
    }

    @Test
    void anyDaysAgreeWithThatDaemonAcrossMonths() {
        for (int trial = 0; trial < 100; trial++) {
            var line = new Line(
                    new Field("5,50", minute -> minute == 5 || minute == 50),
                    field(0, 23, null),
                    field(1, 28, null),
                    field(1, 12, MONTHS),
                    field(0, 7, DAYS));
            assertAgrees(
                    line,
                    ZoneOffset.UTC,
                    Instant.parse("2027-01-01T00:00:00Z").plus(Duration.ofMinutes(random.nextInt(1_000_000))),
                    45);
        }
    }

    /** The daemon wakes each minute, and runs what the clock has passed since the latest time that it has seen. */
    private static void assertAgrees(Line line, ZoneId zone, Instant from, int days) {
        Instant until = from.plus(Duration.ofDays(days));
        boolean everyHour = IntStream.range(0, 24).allMatch(line.hour.has);
        var expected = new ArrayList<Instant>();
        Instant earlier = from.minus(Duration.ofHours(3));
        LocalDateTime seen = LocalDateTime.ofInstant(earlier, zone);
        for (Instant now = earlier; now.isBefore(until); now = now.plusSeconds(60)) {
            LocalDateTime clock = LocalDateTime.ofInstant(now, zone);
            boolean passed = false;
            while (seen.isBefore(clock)) {
                seen = seen.plusMinutes(1);
                passed |= line.matches(seen);
            }
            if (now.isAfter(from) && (everyHour ? line.matches(clock) : passed)) {
                expected.add(now);
            }
        }
        assertThat(slots(line.toString(), zone, from).takeWhile(until::isAfter))
                .as("%s in %s from %s", line, zone, from)
                .isEqualTo(expected);
    }

    private static Stream<Instant> slots(String line, ZoneId zone, Instant after) {
        Cron cron = Cron.parse(line);
        return Stream.iterate(cron.next(after, zone), slot -> cron.next(slot, zone));
    }

    private record Change(ZoneId zone, ZoneOffsetTransition transition) {}

    /** Every change of 2027 and 2028, in every zone. */
    private static List<Change> changes() {
        List<Change> all = ZoneId.getAvailableZoneIds().stream()
                .sorted()
                .map(ZoneId::of)
                .flatMap(zone -> Stream.iterate(
                                zone.getRules().nextTransition(Instant.parse("2027-01-01T00:00:00Z")),
                                change -> change != null
                                        && change.getDateTimeBefore().getYear() < 2029,
                                change -> zone.getRules().nextTransition(change.getInstant()))
                        .map(change -> new Change(zone, change)))
                .toList();
        assertThat(all).hasSizeGreaterThan(400);
        return all;
    }

    private record Field(String text, IntPredicate has) {
        static final Field ANY = new Field("*", _ -> true);
    }

    private record Line(Field minute, Field hour, Field day, Field month, Field weekday) {
        boolean matches(LocalDateTime time) {
            int number = time.getDayOfWeek().getValue();
            boolean byWeekday = weekday.has.test(number) || weekday.has.test(number % 7);
            boolean byDay = day.has.test(time.getDayOfMonth());
            boolean starred = day.text.startsWith("*") || weekday.text.startsWith("*");
            return minute.has.test(time.getMinute())
                    && hour.has.test(time.getHour())
                    && month.has.test(time.getMonthValue())
                    && (starred ? byDay && byWeekday : byDay || byWeekday);
        }

        @Override
        public String toString() {
            return String.join(" ", minute.text, hour.text, day.text, month.text, weekday.text);
        }
    }

    private Field field(int least, int most, List<String> names) {
        int low = random.nextInt(least, most);
        int high = random.nextInt(low, most + 1);
        int step = random.nextInt(1, 6);
        String from = spelled(low, names);
        String to = spelled(high, names);
        return switch (random.nextInt(6)) {
            case 0 -> Field.ANY;
            case 1 -> new Field("*/" + step, value -> (value - least) % step == 0);
            case 2 -> new Field(from + "," + to, value -> value == low || value == high);
            case 3 -> new Field(from + "-" + to, value -> value >= low && value <= high);
            case 4 ->
                new Field(
                        from + "-" + to + "/" + step,
                        value -> value >= low && value <= high && (value - low) % step == 0);
            default -> new Field(to, value -> value == high);
        };
    }

    private String spelled(int value, List<String> names) {
        return names != null && value < names.size() && random.nextBoolean() ? names.get(value) : "" + value;
    }
}
