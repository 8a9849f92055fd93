package steward.dispatch.budgets;

import steward.domain.Describe;
import steward.domain.budget.Account;
import steward.domain.budget.Budget;

/** The input of the operation that raises one budget. */
public record Raise(
        Account.Kind kind,
        @Describe("A mission's id, or a date.") String name,
        Budget budget) {
    public static final String OPERATION = "raise_budget";
}
