package steward.domain.run;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import steward.domain.Effect;
import steward.domain.MissionId;
import steward.domain.Role;
import steward.domain.budget.Account;
import steward.domain.budget.Budget;

/**
 * The limits that pass from a run or a person to the work that they set off later, by a schedule or by an event.
 *
 * @param role the highest that the work may have
 * @param budget for each run that is started; unset for the workspace's default
 * @param payer the budget out of which all those runs come
 */
public record Bounds(
        Effect allow,
        boolean rehearsal,
        Role role,
        Budget budget,
        @Nullable Payer payer) {
    public static final Bounds NONE = of(Role.OWNER);

    /** A mission, or a tree of runs that was given a budget. */
    public record Payer(Account.Kind kind, UUID id) {}

    public static Bounds of(Role role) {
        return new Bounds(Effect.EXTERNAL, false, role, Budget.UNSET, null);
    }

    public Bounds with(Effect ceiling, boolean rehearsing, @Nullable Budget each) {
        return new Bounds(ceiling, rehearsing, role, Budget.UNSET.or(each), payer);
    }

    public Bounds unpaid() {
        return new Bounds(allow, rehearsal, role, budget, null);
    }

    public @Nullable Budget budgetIfSet() {
        return budget.equals(Budget.UNSET) ? null : budget;
    }

    /** The mission that pays for the work, and so also pauses and ends it. */
    public @Nullable MissionId mission() {
        return payer != null && payer.kind() == Account.Kind.MISSION ? new MissionId(payer.id()) : null;
    }

    /** Compares the ceiling and the rehearsal. */
    public boolean actsWithin(Bounds other) {
        return allow.within(other.allow) && (rehearsal || !other.rehearsal);
    }

    /** The stricter of the two in every respect. Where both have a payer, this one's pays. */
    public Bounds and(Bounds other) {
        return new Bounds(
                allow.within(other.allow) ? allow : other.allow,
                rehearsal || other.rehearsal,
                other.role.atLeast(role) ? role : other.role,
                new Budget(least(budget.usd(), other.budget.usd()), least(budget.tokens(), other.budget.tokens())),
                payer == null ? other.payer : payer);
    }

    private static <T extends Comparable<T>> @Nullable T least(@Nullable T one, @Nullable T other) {
        return one == null || (other != null && other.compareTo(one) < 0) ? other : one;
    }
}
