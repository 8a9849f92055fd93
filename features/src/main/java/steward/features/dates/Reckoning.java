package steward.features.dates;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Size;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import steward.domain.Describe;
import steward.domain.Refusal;

/** A question about dates. Its shifts apply in the order of its fields, and may be negative. */
record Reckoning(
        @Describe("2030-01-31 or 2030-01-31T09:00. Default: now.") @Size(max = 80) @Nullable
        String from,

        @Min(-1200) @Max(1200) @Nullable Integer months,
        @Min(-5200) @Max(5200) @Nullable Integer weeks,
        @Min(-40_000) @Max(40_000) @Nullable Integer days,
        @Min(-10_000) @Max(10_000) @Nullable Integer businessDays,
        @Nullable DayOfWeek next,
        @Min(-100_000) @Max(100_000) @Nullable Integer hours,
        @Min(-1_000_000) @Max(1_000_000) @Nullable Integer minutes,

        @Describe("Measure the gap to this date or time.") @Size(max = 80) @Nullable
        String until,

        @Size(max = 400) @Nullable List<LocalDate> holidays,
        @Describe("Default: the business's.") @Nullable ZoneId timeZone,
        @Describe("A zone to show the answer in.") @Nullable ZoneId showIn) {

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Answer(
            LocalDate date,
            DayOfWeek weekday,
            int isoWeek,
            boolean businessDay,
            @Nullable String time,
            ZoneId timeZone,
            @Nullable Gap until,
            @Nullable String caution) {}

    /**
     * Each figure is the whole gap, in its own unit.
     *
     * @param hours only between two times of day
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Gap(
            long days,
            long businessDays,
            long wholeWeeks,
            long wholeMonths,
            @Nullable BigDecimal hours) {}

    Answer answer(Instant now, ZoneId businessZone) {
        ZoneId zone = requireNonNullElse(timeZone, businessZone);
        var calendar = new BusinessDays(Set.copyOf(requireNonNullElse(holidays, List.of())));
        Moment start = from == null
                ? new Moment(now.truncatedTo(ChronoUnit.MINUTES).atZone(zone), true, null)
                : Moment.parse(from, zone, "from");
        LocalDate day = calendar.add(
                start.date().plus(Period.of(0, count(months), 7 * count(weeks) + count(days))), count(businessDays));
        Moment result = start.on(next == null ? day : day.with(TemporalAdjusters.next(next)))
                .after(Duration.ofHours(count(hours)).plusMinutes(count(minutes)));
        Moment end = until == null ? null : Moment.parse(until, zone, "until");
        if (showIn != null && !result.timed()) {
            throw Refusal.invalid("show_in", "needs a time of day. Give one in 'from', such as 2030-01-31T09:00.");
        }
        ZonedDateTime shown = result.at().withZoneSameInstant(requireNonNullElse(showIn, zone));
        return new Answer(
                shown.toLocalDate(),
                shown.getDayOfWeek(),
                shown.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR),
                calendar.includes(shown.toLocalDate()),
                result.timed() ? DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(shown) : null,
                shown.getZone(),
                end == null ? null : gap(result, end, calendar),
                end == null || result.caution() != null ? result.caution() : end.caution());
    }

    private static Gap gap(Moment start, Moment end, BusinessDays calendar) {
        long minutes = ChronoUnit.MINUTES.between(start.at(), end.at());
        return new Gap(
                ChronoUnit.DAYS.between(start.date(), end.date()),
                calendar.between(start.date(), end.date()),
                ChronoUnit.WEEKS.between(start.date(), end.date()),
                ChronoUnit.MONTHS.between(start.date(), end.date()),
                start.timed() && end.timed()
                        ? BigDecimal.valueOf(minutes)
                                .divide(BigDecimal.valueOf(60), 2, RoundingMode.HALF_UP)
                                .stripTrailingZeros()
                        : null);
    }

    private static int count(@Nullable Integer given) {
        return requireNonNullElse(given, 0);
    }
}
