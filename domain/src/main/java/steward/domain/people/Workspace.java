package steward.domain.people;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import steward.domain.WorkspaceId;
import steward.domain.budget.Account;
import steward.domain.budget.Budget;
import steward.domain.budget.Budgets;
import steward.domain.budget.Spend;

/**
 * One business.
 *
 * @param operator whether it is the first workspace, whose owner runs the deployment
 * @param ceiling a daily limit that the operator set and the workspace cannot raise
 */
public record Workspace(
        WorkspaceId id,
        String name,
        ZoneId timeZone,
        boolean operator,
        Budgets budgets,
        @Nullable Budget ceiling,
        @Nullable QuietHours quietHours,
        boolean guestsAllowed) {

    public LocalDate today(Instant now) {
        return LocalDate.ofInstant(now, timeZone);
    }

    public Instant startOf(LocalDate day) {
        return day.atStartOfDay(timeZone).toInstant();
    }

    public Optional<Instant> quietUntil(Instant now) {
        return quietHours == null ? Optional.empty() : quietHours.endAfter(now.atZone(timeZone));
    }

    public Spend limit(Account.Kind kind, @Nullable Budget own, boolean priced) {
        Spend limit = Budget.UNSET.or(own).or(budgets.of(kind)).limit(kind.defaultLimit(priced));
        return kind == Account.Kind.DAY && ceiling != null
                ? limit.min(ceiling.limit(kind.defaultLimit(priced)))
                : limit;
    }
}
