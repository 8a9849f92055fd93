package steward.features.dates;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Set;
import java.util.stream.Stream;

/** Monday to Friday, without these holidays. */
record BusinessDays(Set<LocalDate> holidays) {
    boolean includes(LocalDate day) {
        return day.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) < 0 && !holidays.contains(day);
    }

    /** The start never counts: one business day after a Friday, a Saturday or a Sunday is Monday. */
    LocalDate add(LocalDate start, int count) {
        return count == 0
                ? start
                : away(start, Integer.signum(count))
                        .filter(this::includes)
                        .skip(Math.abs(count) - 1L)
                        .findFirst()
                        .orElseThrow();
    }

    /** Counts the end and not the start, which undoes {@link #add}. It is negative if the end is earlier. */
    long between(LocalDate start, LocalDate end) {
        long days = ChronoUnit.DAYS.between(start, end);
        int direction = Long.signum(days);
        return direction
                * away(start, direction)
                        .limit(Math.abs(days))
                        .filter(this::includes)
                        .count();
    }

    private static Stream<LocalDate> away(LocalDate start, int step) {
        return Stream.iterate(start.plusDays(step), day -> day.plusDays(step));
    }
}
