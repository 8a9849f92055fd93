package steward.features.schedules;

import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.budgets.Accounts;
import steward.dispatch.db.Database;
import steward.dispatch.models.Models;
import steward.dispatch.people.Directory;
import steward.dispatch.runs.Run;
import steward.dispatch.work.Pauses;
import steward.domain.MissionId;
import steward.domain.Refusal;
import steward.domain.Texts;
import steward.domain.budget.Account;
import steward.domain.budget.Budget;
import steward.domain.budget.Spend;
import steward.domain.model.ModelInfo;
import steward.domain.people.Workspace;
import steward.domain.run.RunScope;
import steward.domain.run.RunStatus;
import steward.features.agents.Agent;
import steward.features.agents.Briefing;

/**
 * Keeps what a run schedules inside that run's budget. Each firing holds its share of the budget as a model call does,
 * and charges what it used when it ends.
 */
@Component
final class Loans {
    private record Lent(@Nullable Spend loan) {}

    private final Database db;
    private final Accounts accounts;
    private final Pauses pauses;
    private final Directory directory;
    private final Models models;

    Loans(Database db, Accounts accounts, Pauses pauses, Directory directory, Models models) {
        this.models = models;
        this.db = db;
        this.accounts = accounts;
        this.pauses = pauses;
        this.directory = directory;
    }

    /** The budget that a person gave to this run's work, if any. A default is for each run, and is not shared out. */
    Mandate.@Nullable Payer payerOf(RunScope run) {
        if (run.missionId() != null) {
            return new Mandate.Payer(Account.Kind.MISSION, run.missionId().value());
        }
        var own = new Mandate.Payer(Account.Kind.RUN, run.rootId().value());
        return hasOwnBudget(own) ? own : null;
    }

    Optional<String> obstacle(Schedule schedule) {
        Mandate.Payer payer = schedule.mandate().payer();
        if (payer == null || schedule.isReminder() || !open(payer)) {
            return Optional.empty();
        }
        if (payer.kind() == Account.Kind.MISSION
                && pauses.holding(new MissionId(payer.id())).isPresent()) {
            return Optional.of(Pauses.RESUMPTION);
        }
        Account account = lock(payer);
        // A run's budget is lent whole, so whatever is held of it would leave this firing short.
        boolean crowded =
                payer.kind() == Account.Kind.RUN || !some(account.unspent().minus(account.held()));
        return crowded && !account.held().equals(Spend.NOTHING) ? Optional.of("room in its budget") : Optional.empty();
    }

    void requireOpenPayer(Schedule schedule) {
        Mandate.Payer payer = schedule.mandate().payer();
        if (payer != null && !schedule.isReminder() && !open(payer)) {
            throw Refusal.conflict("The " + Texts.word(payer.kind())
                    + " that set it, and paid for it, is over. Set it again yourself to go on.");
        }
    }

    /** Launches a run under the budget that this firing may have. */
    void fund(Schedule schedule, UUID firing, Agent agent, Consumer<@Nullable Budget> launch) {
        Mandate.Payer payer = schedule.mandate().payer();
        if (payer == null) {
            launch.accept(schedule.mandate().budget());
            return;
        }
        Account account = lock(payer);
        Budget own = accounts.ownBudget(payer.kind(), account.name());
        ModelInfo model = models.describe(Briefing.modelOf(agent, 0));
        Accounts.requirePriceFor(own, model);
        boolean priced = model.price() != null;
        Workspace workspace = directory.workspace();
        Spend limit = workspace.limit(payer.kind(), own, priced);
        Spend room = limit.minus(account.spent()).minus(account.held());
        if (!some(room)) {
            throw Refusal.conflict("The budget of the " + Texts.word(payer.kind()) + " that set it is spent ("
                    + account.inWords() + "). Set it again yourself to go on.");
        }

        Spend share =
                payer.kind() == Account.Kind.RUN ? room : room.min(workspace.limit(Account.Kind.RUN, null, priced));
        // Where only dollars bind, the tokens are unlimited, and holding them all would overflow.
        Spend loan = new Spend(priced ? share.microUsd() : 0, limit.tokens() == Long.MAX_VALUE ? 0 : share.tokens());
        launch.accept(new Budget(priced ? loan.usd() : null, loan.tokens() == 0 ? null : loan.tokens()));
        charge(payer, Spend.NOTHING, loan);
        db.update("update firings set loan = ? where id = ?", loan, firing);
    }

    /** Children that outlive the run can still spend the rest, so then all of it counts as used. */
    void settle(Schedule schedule, UUID firing, Run run) {
        Mandate.Payer payer = schedule.mandate().payer();
        Spend loan = payer == null
                ? null
                : db.one(Lent.class, "select loan from firings where id = ?", firing)
                        .loan();
        if (payer == null || loan == null) {
            return;
        }
        boolean outlived = run.status() == RunStatus.COMPLETED
                && db.exists(
                        "select from runs where root_id = ? and parent_id is not null and ended_at is null", run.id());
        Spend used = outlived ? loan : db.one(Spend.class, """
                select sum(spent_micro_usd)::bigint as micro_usd, sum(spent_tokens)::bigint as tokens
                from runs where id = ? or (root_id = ? and parent_id is not null)""", run.id(), run.id());
        charge(payer, used, Spend.NOTHING.minus(loan));
    }

    boolean nearlySpent(Schedule schedule) {
        Mandate.Payer payer = schedule.mandate().payer();
        return payer != null && lock(payer).nearlySpent();
    }

    private boolean open(Mandate.Payer payer) {
        return payer.kind() == Account.Kind.MISSION
                ? db.exists("select from missions where id = ? and ended_at is null", payer.id())
                : hasOwnBudget(payer);
    }

    private boolean hasOwnBudget(Mandate.Payer payer) {
        return !accounts.ownBudget(payer.kind(), payer.id().toString()).equals(Budget.UNSET);
    }

    private Account lock(Mandate.Payer payer) {
        charge(payer, Spend.NOTHING, Spend.NOTHING);
        return accounts.get(payer.kind(), payer.id().toString());
    }

    private void charge(Mandate.Payer payer, Spend spent, Spend held) {
        db.update(
                """
                update accounts set spent_micro_usd = spent_micro_usd + ?, spent_tokens = spent_tokens + ?,
                    held_micro_usd = held_micro_usd + ?, held_tokens = held_tokens + ?
                where kind = ? and name = ?""",
                spent.microUsd(),
                spent.tokens(),
                held.microUsd(),
                held.tokens(),
                payer.kind(),
                payer.id().toString());
    }

    private static boolean some(Spend room) {
        return room.microUsd() > 0 && room.tokens() > 0;
    }
}
