package steward.domain.run;

import org.jspecify.annotations.Nullable;
import steward.domain.Effect;
import steward.domain.Role;
import steward.domain.budget.Budget;

/**
 * The limits that pass from a run to the work that it sets off later.
 *
 * @param budget for each run that is started; unset for the workspace's default
 */
public record Bounds(Effect allow, boolean rehearsal, Role role, Budget budget) {
    public static final Bounds NONE = of(Role.OWNER);

    public static Bounds of(Role role) {
        return new Bounds(Effect.EXTERNAL, false, role, Budget.UNSET);
    }

    /** Whether work under these bounds may do no more than work under the others. Budgets are not compared. */
    public boolean staysWithin(Bounds other) {
        return allow.within(other.allow) && (rehearsal || !other.rehearsal) && other.role.atLeast(role);
    }

    /** The stricter of the two in every respect. */
    public Bounds and(Bounds other) {
        return new Bounds(
                least(allow, other.allow),
                rehearsal || other.rehearsal,
                least(role, other.role),
                new Budget(
                        leastSet(budget.usd(), other.budget.usd()), leastSet(budget.tokens(), other.budget.tokens())));
    }

    private static <T extends Comparable<T>> T least(T one, T other) {
        return one.compareTo(other) <= 0 ? one : other;
    }

    private static <T extends Comparable<T>> @Nullable T leastSet(@Nullable T one, @Nullable T other) {
        if (one == null || other == null) {
            return one == null ? other : one;
        }
        return least(one, other);
    }
}
