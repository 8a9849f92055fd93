package steward.features.habits;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.stream.IntStream;
import steward.domain.Effect;
import steward.domain.PersonId;
import steward.domain.RunId;
import steward.domain.Texts;
import steward.features.schedules.Timing;

/**
 * One request that an agent has been given again and again.
 *
 * @param gist its words' stems, which case, punctuation, order and filler words do not change
 * @param times when it was asked, oldest first; the other fields are those of the latest
 * @param ceilings those under which it was asked
 */
record Repeat(
        String agent,
        String gist,
        String request,
        RunId runId,
        PersonId personId,
        boolean onlyInChats,
        List<Effect> ceilings,
        List<Long> times) {
    static final int HABITUAL = 3;
    static final Duration WITHIN = Duration.ofDays(7);

    boolean isHabit() {
        return IntStream.rangeClosed(0, times.size() - HABITUAL)
                .anyMatch(first -> times.get(first + HABITUAL - 1) - times.get(first) <= WITHIN.toSeconds());
    }

    /** On the weekdays on which it was asked, at the middle one of its times of day. */
    Timing rhythm(ZoneId zone) {
        List<ZonedDateTime> asked = times.stream()
                .map(second -> Instant.ofEpochSecond(second).atZone(zone))
                .toList();
        LocalTime usual =
                asked.stream().map(ZonedDateTime::toLocalTime).sorted().toList().get(asked.size() / 2);
        String days = asked.stream()
                .map(ZonedDateTime::getDayOfWeek)
                .distinct()
                .sorted()
                .map(day -> Texts.head(Texts.word(day), 3))
                .collect(joining(","));
        return new Timing(usual.getMinute() + " " + usual.getHour() + " * * " + days, null, zone);
    }
}
