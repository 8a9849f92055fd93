package steward.features.habits;

import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;
import steward.dispatch.db.Database;
import steward.domain.Effect;
import steward.features.schedules.Routine;

/** Looks once a day through runs that have ended, so no run pays for it, and asks no model. */
@Component
final class HabitDetection implements Routine {
    private static final int MOST_A_DAY = 3;
    private static final int RUNS_READ = 5000;
    private static final String GIST = "array_to_string(tsvector_to_array(to_tsvector('english', input)), ' ')";

    /** A member's chat is their own, and must not be quoted to the owner. */
    private static final String REPEATS = """
            with asked as (
                select *, md5(%1$s) as gist from runs
                where parent_id is null and ended_at > ? and status = 'completed' and mission_id is null and not rehearsal
                  and ((origin_kind is null and role <> 'guest') or (origin_kind = 'chat' and role = 'owner'))
                  and length(input) between 10 and 2000
                order by ended_at desc limit %2$d)
            select agent, gist, (array_agg(input order by id desc))[1] as request, (array_agg(id order by id desc))[1] as run_id,
                (array_agg(person_id order by id desc))[1] as person_id, bool_and(origin_kind is not null) as only_in_chats,
                array_agg(distinct allow) as ceilings, array_agg(extract(epoch from created_at)::bigint order by created_at) as times
            from asked
            where gist <> md5('')
              and (agent, gist) not in (select agent, gist from habits)
              and (agent, gist) not in (select agent, md5(%1$s) from schedules where agent is not null and status in ('active', 'paused'))
              and agent in (select id from agents where deleted_at is null)
            group by agent, gist having count(*) >= %3$d order by count(*) desc, agent, gist""".formatted(GIST, RUNS_READ, Repeat.HABITUAL);

    private final Database db;
    private final Suggestions suggestions;
    private final Clock clock;

    HabitDetection(Database db, Suggestions suggestions, Clock clock) {
        this.db = db;
        this.suggestions = suggestions;
        this.clock = clock;
    }

    @Override
    public Terms terms() {
        return new Terms("habit_detection", "Habit detection", "0 18 * * *", null, null, Effect.READ);
    }

    @Override
    public Plan plan(Instant since) {
        // A day more than the window, which may have closed just after the last look.
        List<Repeat> habits = db.list(Repeat.class, REPEATS, clock.instant().minus(Repeat.WITHIN.plusDays(1))).stream()
                .filter(Repeat::isHabit)
                // In a chat, words that lead to no action are mostly follow-ups, such as "make it shorter".
                .filter(repeat -> !repeat.onlyInChats()
                        || !suggestions.toolsUsedFor(repeat).isEmpty())
                .limit(MOST_A_DAY)
                .toList();
        habits.forEach(suggestions::make);
        return habits.isEmpty()
                ? new Plan.Rest("It found no new habit.")
                : new Plan.Done("Habits suggested: " + habits.size() + ".");
    }
}
