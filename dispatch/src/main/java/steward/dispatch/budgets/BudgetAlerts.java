package steward.dispatch.budgets;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Clock;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.Json;
import steward.dispatch.notices.Notice;
import steward.dispatch.notices.Notices;
import steward.dispatch.work.Pauses;
import steward.domain.MissionId;
import steward.domain.budget.Account;
import steward.domain.budget.Budget;
import steward.domain.budget.Quote;
import steward.domain.budget.Spend;
import steward.domain.people.Workspace;
import steward.domain.run.RunScope;

/** What happens near a limit and at it. A run tree's own limit raises no alert: the run fails with the reason. */
@Component
final class BudgetAlerts {
    private final Notices notices;
    private final Pauses pauses;
    private final Clock clock;

    BudgetAlerts(Notices notices, Pauses pauses, Clock clock) {
        this.notices = notices;
        this.pauses = pauses;
        this.clock = clock;
    }

    void nearLimit(Account account, RunScope run) {
        if (account.kind() != Account.Kind.RUN) {
            notices.post(
                    key("budget-near", account),
                    title(account) + " is nearly spent",
                    "Spent: " + account.inWords() + ".",
                    missionOf(account, run),
                    null);
        }
    }

    void atLimit(Account account, RunScope run, Quote quote, Workspace workspace) {
        if (account.kind() == Account.Kind.RUN) {
            return;
        }
        boolean daily = account.kind() == Account.Kind.DAY;
        if (run.missionId() != null) {
            Instant tomorrow =
                    workspace.startOf(workspace.today(clock.instant()).plusDays(1));
            pauses.impose(
                    run.missionId(),
                    daily ? Pauses.Cause.DAY_BUDGET : Pauses.Cause.MISSION_BUDGET,
                    daily ? tomorrow : null);
        }
        String text = "Spent: " + account.inWords() + ", which leaves too little for the next step. "
                + (daily ? "Missions are paused until tomorrow, and other runs stop." : "The mission is paused.");
        notices.post(
                key("budget-spent", account),
                title(account) + " is spent",
                text,
                missionOf(account, run),
                offer(account, quote));
    }

    private static Notice.Offer offer(Account account, Quote quote) {
        Spend need = quote.worstCost(quote.model().outputCap());
        Spend limit = account.limit();
        if (need.microUsd() > account.unspent().microUsd()) {
            BigDecimal usd = new Spend(Math.max(2 * limit.microUsd(), limit.microUsd() + 2 * need.microUsd()), 0)
                    .usd()
                    .setScale(2, RoundingMode.UP);
            return raise("Raise to $" + usd, account, new Budget(usd, null));
        }
        long tokens = Math.max(2 * limit.tokens(), limit.tokens() + 2 * need.tokens());
        return raise(String.format(Locale.ROOT, "Raise to %,d tokens", tokens), account, new Budget(null, tokens));
    }

    private static Notice.Offer raise(String label, Account account, Budget budget) {
        return new Notice.Offer(label, Raise.OPERATION, Json.tree(new Raise(account.kind(), account.name(), budget)));
    }

    /** Once for each limit: a raised budget earns a new notice. */
    private static String key(String event, Account account) {
        long limit =
                account.limit().tokens() == Long.MAX_VALUE ? 0 : account.limit().tokens();
        return String.join(
                ":", event, account.name(), String.valueOf(account.limit().microUsd()), String.valueOf(limit));
    }

    private static String title(Account account) {
        return account.kind() == Account.Kind.DAY ? "Today's budget" : "A mission's budget";
    }

    private static @Nullable MissionId missionOf(Account account, RunScope run) {
        return account.kind() == Account.Kind.MISSION ? run.missionId() : null;
    }
}
