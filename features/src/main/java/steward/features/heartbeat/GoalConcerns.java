package steward.features.heartbeat;

import java.time.Instant;
import java.time.LocalDate;
import org.springframework.stereotype.Component;
import steward.dispatch.people.Directory;
import steward.features.goals.Goal;
import steward.features.goals.Goals;

/** The active goals. One reads differently when it is edited, when its date comes near, and when that has passed. */
@Component
final class GoalConcerns implements HeartbeatSource {
    private static final int NEAR_DAYS = 3;

    private final Goals goals;
    private final Directory directory;

    GoalConcerns(Goals goals, Directory directory) {
        this.goals = goals;
        this.directory = directory;
    }

    @Override
    public String name() {
        return "goals";
    }

    @Override
    public Reading read(Instant now) {
        LocalDate today = directory.workspace().today(now);
        return new Reading.Concerns(goals.active().stream()
                .map(goal -> new Concern(goal.id().toString(), describe(goal.fields(), today)))
                .toList());
    }

    private static String describe(Goal goal, LocalDate today) {
        String facts = "The goal \"" + goal.title() + "\", of priority " + goal.priority() + ", is " + goal.progress()
                + "% done.";
        LocalDate target = goal.targetDate();
        if (target == null) {
            return facts;
        }
        String nearness = target.isAfter(today.plusDays(NEAR_DAYS)) ? "" : ", within " + NEAR_DAYS + " days";
        return facts
                + (target.isBefore(today)
                        ? " It was due on " + target + "."
                        : " It is due on " + target + nearness + ".");
    }
}
