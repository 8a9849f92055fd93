package steward.features.schedules;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** When a schedule fires: by a cron line, or once. */
public record Timing(@Nullable String cron, @Nullable Instant at, ZoneId timeZone) {
    private static final DateTimeFormatter WORDS =
            DateTimeFormatter.ofPattern("EEE yyyy-MM-dd HH:mm VV", Locale.ENGLISH);

    public static String inWords(Instant time, ZoneId zone) {
        return WORDS.format(time.atZone(zone));
    }

    boolean repeats() {
        return cron != null;
    }

    Timing in(ZoneId zone) {
        return new Timing(cron, at, zone);
    }

    /** The slot to wait for when switched on. A single time that passed during a pause is still owed. */
    public Instant first(Instant now) {
        return after(now).orElseGet(() -> requireNonNull(at));
    }

    /** The slot that follows a firing. */
    Optional<Instant> after(Instant time) {
        return Optional.ofNullable(cron).map(line -> Cron.parse(line).next(time, timeZone));
    }

    List<Instant> slotsFrom(Instant first, int count) {
        if (cron == null) {
            return List.of(first);
        }
        Cron rule = Cron.parse(cron);
        return Stream.iterate(first, slot -> rule.next(slot, timeZone))
                .limit(count)
                .toList();
    }
}
