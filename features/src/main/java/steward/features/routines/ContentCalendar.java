package steward.features.routines;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;
import steward.dispatch.Audit;
import steward.dispatch.db.Database;
import steward.dispatch.runs.Run;
import steward.domain.Effect;
import steward.features.notes.Note;
import steward.features.notes.Notes;
import steward.features.records.Author;
import steward.features.schedules.Routine;
import steward.features.schedules.Schedules;

@Component
final class ContentCalendar implements Routine {
    private final Database db;
    private final Happenings happenings;
    private final Notes notes;

    ContentCalendar(Database db, Happenings happenings, Notes notes) {
        this.db = db;
        this.happenings = happenings;
        this.notes = notes;
    }

    @Override
    public Terms terms() {
        return new Terms("content_calendar", "Content calendar", "0 9 * * mon", "marketing_lead", """
                Plan this week's content: at most three pieces, each with its day, channel and point. Commission a draft of each \
                from a writer; the drafts are saved as notes. Answer with the calendar. If the records do not say what the \
                business offers, commission nothing and say what you need to know.""", Effect.WRITE);
    }

    @Override
    public Plan plan(Instant since) {
        return happenings.anySince(since)
                ? new Plan.Errand(
                        "",
                        happenings.background(happenings.start(Duration.ofDays(7), since)),
                        List.of("spawn_agent", "wait_for_agents"))
                : Happenings.NOTHING;
    }

    @Override
    public void keep(Run lead, String calendar) {
        db.list(Run.class, "select * from runs where parent_id = ? and output ~ '\\S' order by id", lead.id())
                .forEach(writer ->
                        save(writer, "Draft: " + Schedules.titleOf(writer.input()), requireNonNull(writer.output())));
        save(lead, "Content calendar, " + happenings.today(), calendar);
    }

    private void save(Run by, String title, String body) {
        notes.create(Note.of(title, body, Note.Type.IDEA, null), new Author(Audit.Source.AI, by.agent()));
    }
}
