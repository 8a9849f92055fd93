package steward.features.routines;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;
import steward.domain.Effect;
import steward.features.goals.Goals;
import steward.features.schedules.Routine;

@Component
final class GoalPursuit implements Routine {
    private final Happenings happenings;
    private final Goals goals;

    GoalPursuit(Happenings happenings, Goals goals) {
        this.happenings = happenings;
        this.goals = goals;
    }

    @Override
    public Terms terms() {
        return new Terms(
                "goal_pursuit", "Next steps on your goals", "0 10 * * *", "executive_lead", """
                The owner lets you pursue the goals below unasked. Have the next action of each carried out, and nothing more. \
                Then log on each goal what came of it, with the action that should follow.""", Effect.EXTERNAL);
    }

    /** A goal that nobody has touched since the last round has had its action taken, and it is not taken twice. */
    @Override
    public Plan plan(Instant since) {
        String due = goals.pursuedUnasked().stream()
                .filter(goal -> goal.updatedAt().isAfter(since))
                .map(goal -> "- %s (id %s, %d%% done). Next action: %s"
                        .formatted(
                                goal.fields().title(),
                                goal.id(),
                                goal.fields().progress(),
                                goal.fields().nextAction()))
                .collect(joining("\n"));
        if (due.isEmpty()) {
            return new Plan.Rest("No goal that may be pursued unasked has a new next action.");
        }
        return happenings.anySince(since)
                ? new Plan.Errand("", due, List.of("get_goal", "log_goal_progress"))
                : Happenings.NOTHING;
    }
}
