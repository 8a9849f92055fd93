package steward.features.routines;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;
import steward.dispatch.Audit;
import steward.dispatch.db.Database;
import steward.dispatch.runs.Run;
import steward.domain.Effect;
import steward.domain.budget.Spend;
import steward.features.notes.Note;
import steward.features.notes.Notes;
import steward.features.records.Author;
import steward.features.schedules.Routine;

@Component
final class ExecutiveBriefing implements Routine {
    private record Scorecard(String department, long completed, long failed, long actions, long microUsd, long tokens) {
        String inWords() {
            return department + ": " + completed + " completed, " + failed + " failed; outside actions done: " + actions
                    + "; " + new Spend(microUsd, tokens).inWords();
        }
    }

    private final Database db;
    private final Happenings happenings;
    private final Notes notes;

    ExecutiveBriefing(Database db, Happenings happenings, Notes notes) {
        this.db = db;
        this.happenings = happenings;
        this.notes = notes;
    }

    @Override
    public Terms terms() {
        return new Terms("executive_briefing", "Executive briefing", "0 8 * * mon", "executive_lead", """
                Write this week's executive briefing in at most 300 words, from the figures and scorecards below, which the owner \
                sees above it. Say where the goals stand, what each department achieved, and the three priorities for the week. \
                Write it yourself, and ask nothing.""", Effect.READ);
    }

    @Override
    public Plan plan(Instant since) {
        return happenings.report(Duration.ofDays(7), since, from -> {
            String scorecards = scorecards(from).stream()
                    .map(card -> "\n- " + card.inWords())
                    .collect(joining());
            return "\n\nScorecards:" + (scorecards.isEmpty() ? " no department was active." : scorecards);
        });
    }

    @Override
    public void keep(Run run, String report) {
        notes.create(
                Note.of("Executive briefing, " + happenings.today(), report, Note.Type.BRIEFING, null),
                new Author(Audit.Source.AI, run.agent()));
    }

    /** Work that an agent was handed counts for its own department, and not for that of whoever asked. */
    private List<Scorecard> scorecards(Instant from) {
        return db.list(Scorecard.class, """
                with roots as (select id from runs r where parent_id is null and ended_at > ? and %s),
                members as (select id from roots union all select r.id from roots join runs r on r.root_id = roots.id and r.parent_id is not null),
                done as (select run_id, count(*) as actions from effects e join approvals a on a.id = e.approval_id where outcome = 'done' group by 1)
                select coalesce(g.definition ->> 'department', 'no department') as department,
                    count(*) filter (where r.status = 'completed') as completed, count(*) filter (where r.status = 'failed') as failed,
                    coalesce(sum(actions), 0)::bigint as actions, sum(spent_micro_usd)::bigint as micro_usd, sum(spent_tokens)::bigint as tokens
                from members join runs r using (id) left join agents g on g.id = r.agent left join done on done.run_id = r.id
                group by 1 order by 1""".formatted(Happenings.PROMPTED), from);
    }
}
