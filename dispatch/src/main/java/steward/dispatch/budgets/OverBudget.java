package steward.dispatch.budgets;

import steward.domain.Texts;
import steward.domain.budget.Account;

/** The next model call does not fit. A mission has been paused already, unless it is the run tree's own limit. */
public final class OverBudget extends RuntimeException {
    private final Account.Kind kind;

    OverBudget(Account account) {
        super(
                "Stopped by the " + Texts.word(account.kind()) + " budget: " + account.inWords()
                        + " spent, which leaves too little for the next model call.",
                null,
                false,
                false);
        kind = account.kind();
    }

    public Account.Kind kind() {
        return kind;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
