package steward.features.routines;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;
import steward.dispatch.runs.Run;
import steward.domain.Effect;
import steward.domain.Texts;
import steward.features.memory.Memories;
import steward.features.schedules.Routine;
import steward.features.search.Audience;

@Component
final class WeeklySynthesis implements Routine {
    private static final int LONGEST = 6000;

    private final Happenings happenings;
    private final Memories memories;

    WeeklySynthesis(Happenings happenings, Memories memories) {
        this.happenings = happenings;
        this.memories = memories;
    }

    @Override
    public Terms terms() {
        return new Terms("weekly_synthesis", "Weekly synthesis", "0 17 * * sun", "chief_of_staff", """
                Sum up the week in at most 200 words: what worked, what did not, and what was decided. It is saved to the \
                business's memory, so write what will still be of use in three months.""", Effect.READ);
    }

    @Override
    public Plan plan(Instant since) {
        return happenings.report(Duration.ofDays(7), since, _ -> "");
    }

    @Override
    public void keep(Run run, String report) {
        memories.save(
                Audience.STAFF,
                new Memories.Fact(
                        "weekly synthesis " + happenings.today(),
                        Texts.shorten(report, LONGEST),
                        List.of("synthesis"),
                        null,
                        run.agent()));
    }
}
