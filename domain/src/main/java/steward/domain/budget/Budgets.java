package steward.domain.budget;

import org.jspecify.annotations.Nullable;
import steward.domain.Describe;

/** A workspace's default budgets. */
public record Budgets(
        @Describe("For a run and all the agents it spawns.") @Nullable
        Budget run,

        @Nullable Budget mission,

        @Describe("For the whole workspace, by its own calendar.") @Nullable
        Budget day) {

    public Budget of(Account.Kind kind) {
        return Budget.UNSET.or(
                switch (kind) {
                    case RUN -> run;
                    case MISSION -> mission;
                    case DAY -> day;
                });
    }

    public Budgets or(Budgets fallback) {
        return new Budgets(
                of(Account.Kind.RUN).or(fallback.run),
                of(Account.Kind.MISSION).or(fallback.mission),
                of(Account.Kind.DAY).or(fallback.day));
    }
}
