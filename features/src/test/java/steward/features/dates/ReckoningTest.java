package steward.features.dates;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import steward.dispatch.Json;
import steward.domain.Refusal;
import steward.domain.Texts;

class ReckoningTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    private static final Instant NOW = Instant.parse("2030-01-31T23:30:20Z");
    private static final List<String> ZONES = List.of(
            "Europe/Berlin", "America/New_York", "America/Santiago", "Australia/Lord_Howe", "Asia/Kathmandu", "UTC");

    private final Random random = new Random(5);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {}                                                              | /time                | 2030-02-01T00:30:00+01:00
            {}                                                              | /weekday             | friday
            {'from': '2030-01-31', 'months': 1}                             | /date                | 2030-02-28
            {'from': '2032-02-29', 'months': -12}                           | /date                | 2031-02-28
            {'from': '2030-02-01', 'weeks': 2, 'days': -1}                  | /date                | 2030-02-14
            {'from': '2030-02-01', 'next': 'friday'}                        | /date                | 2030-02-08
            {'from': '2030-02-02', 'business_days': 1}                      | /date                | 2030-02-04
            {'from': '2030-02-03', 'business_days': -1}                     | /date                | 2030-02-01
            {'from': '2030-12-24', 'business_days': 1, 'holidays': ['2030-12-25', '2030-12-26']} | /date | 2030-12-27
            {'from': '2030-12-30'}                                          | /iso_week            | 1
            {'from': '2030-03-30 09:00', 'days': 1}                         | /time                | 2030-03-31T09:00:00+02:00
            {'from': '2030-03-30T09:00', 'hours': 24}                       | /time                | 2030-03-31T10:00:00+02:00
            {'from': '2030-03-30T09:00', 'until': '2030-03-31T09:00'}       | /until/hours         | 23
            {'from': '2030-03-30T02:30', 'days': 1}                         | /caution             | The clocks skip 2030-03-31T02:30 in Europe/Berlin, so 2030-03-31T03:30 was used.
            {'from': '2030-10-27T02:30'}                                    | /caution             | The clocks show 2030-10-27T02:30 twice in Europe/Berlin. The first was used.
            {'from': '2030-10-27T02:30+01:00', 'minutes': 10}               | /time                | 2030-10-27T02:40:00+01:00
            {'from': '2030-03-15T15:00', 'show_in': 'America/New_York'}     | /time                | 2030-03-15T10:00:00-04:00
            {'from': '2030-02-01', 'until': '2030-03-01'}                   | /until/business_days | 20
            {'from': '2030-02-01', 'until': '2030-01-25'}                   | /until/days          | -7
            """)
    void examples(String question, String part, String expected) {
        assertThat(Json.tree(ask(question)).at(part).asString()).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tomorrow", "01/02/2030", "2030-02-30", "2030-01-31T25:00", "+99999-01-01", ""})
    void whatIsNoDateIsRefusedWithExamples(String text) {
        assertThatThrownBy(() -> ask("{'until': '%s'}", text))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("until: must be a date");
    }

    @Test
    void aDayHasNoTimeToShowElsewhere() {
        assertThat(ask("{'from': '2030-01-31'}").time()).isNull();
        assertThatThrownBy(() -> ask("{'from': '2030-01-31', 'show_in': 'UTC'}"))
                .hasMessageContaining("needs a time of day");
    }

    @Test
    void measuringUndoesAddingBusinessDays() {
        for (int trial = 0; trial < 500; trial++) {
            LocalDate start = anyTime().toLocalDate();
            int count = random.nextInt(1, 60) * (random.nextBoolean() ? 1 : -1);
            List<LocalDate> holidays =
                    random.ints(10, -40, 40).mapToObj(start::plusDays).toList();

            LocalDate end = ask(
                            "{'from': '%s', 'business_days': %d, 'holidays': %s}", start, count, Json.write(holidays))
                    .date();

            assertThat(end.getDayOfWeek()).isNotIn(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY);
            assertThat(end).isNotIn(holidays);
            assertThat(ask("{'from': '%s', 'until': '%s', 'holidays': %s}", start, end, Json.write(holidays))
                            .until()
                            .businessDays())
                    .as("%s to %s", start, end)
                    .isEqualTo(count);
        }
    }

    @Test
    void everyWeekHasFiveBusinessDays() {
        for (int trial = 0; trial < 200; trial++) {
            LocalDate start = anyTime().toLocalDate();
            int weeks = random.nextInt(-100, 100);

            assertThat(ask("{'from': '%s', 'until': '%s'}", start, start.plusWeeks(weeks))
                            .until()
                            .businessDays())
                    .isEqualTo(5L * weeks);
        }
    }

    @Test
    void theNextWeekdayIsOneToSevenDaysOn() {
        for (int trial = 0; trial < 200; trial++) {
            LocalDate start = anyTime().toLocalDate();
            DayOfWeek wanted = DayOfWeek.of(random.nextInt(1, 8));

            Reckoning.Answer answer = ask("{'from': '%s', 'next': '%s'}", start, Texts.word(wanted));

            assertThat(answer.weekday()).isEqualTo(wanted);
            assertThat(answer.date()).isBetween(start.plusDays(1), start.plusDays(7));
        }
    }

    @Test
    void daysKeepTheWallClockAndHoursKeepRealTimeAcrossEveryChangeOfTheClocks() {
        int cautioned = 0;
        for (int trial = 0; trial < 1000; trial++) {
            ZoneId zone = ZoneId.of(ZONES.get(random.nextInt(ZONES.size())));
            var change = zone.getRules().nextTransition(anyTime().toInstant(ZoneOffset.UTC));
            LocalDateTime target =
                    (change == null ? anyTime() : change.getDateTimeBefore()).plusMinutes(15L * random.nextInt(-8, 8));
            int days = random.nextInt(1, 20);
            ZonedDateTime start = target.minusDays(days).atZone(zone);
            String question = "{'from': '%s', 'time_zone': '%s', '%s': %d}";

            Reckoning.Answer byDays = ask(question, start.toOffsetDateTime(), zone, "days", days);
            Reckoning.Answer byHours = ask(question, start.toOffsetDateTime(), zone, "hours", 24 * days);

            int readings = zone.getRules().getValidOffsets(target).size();
            assertThat(OffsetDateTime.parse(byDays.time()).toLocalDateTime().equals(target))
                    .isEqualTo(readings > 0);
            assertThat(byDays.caution() == null).isEqualTo(readings == 1);
            assertThat(Duration.between(start, OffsetDateTime.parse(byHours.time())))
                    .isEqualTo(Duration.ofDays(days));
            cautioned += readings == 1 ? 0 : 1;
        }
        assertThat(cautioned).as("trials that met a change").isGreaterThan(50);
    }

    private LocalDateTime anyTime() {
        return LocalDateTime.of(2026, 1, 1, 0, 0).plusMinutes(random.nextInt(6 * 365 * 24 * 60));
    }

    private static Reckoning.Answer ask(String question, Object... values) {
        return Json.read(question.replace('\'', '"').formatted(values), Reckoning.class)
                .answer(NOW, BERLIN);
    }
}
