package steward.dispatch.budgets;

import org.jspecify.annotations.Nullable;
import steward.domain.Texts;
import steward.domain.budget.Account;

/** The next model call does not fit. A mission has been paused already, unless it is the run tree's own limit. */
public final class OverBudget extends RuntimeException {
    private final Account.Kind kind;

    OverBudget(Account account) {
        super(
                opening(account.kind()) + account.inWords()
                        + " spent, which leaves too little for the next model call.",
                null,
                false,
                false);
        kind = account.kind();
    }

    /** Whether a run's error says that a budget of this kind stopped it. */
    public static boolean stopped(@Nullable String error, Account.Kind kind) {
        return error != null && error.startsWith(opening(kind));
    }

    private static String opening(Account.Kind kind) {
        return "Stopped by the " + Texts.word(kind) + " budget: ";
    }

    public Account.Kind kind() {
        return kind;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
