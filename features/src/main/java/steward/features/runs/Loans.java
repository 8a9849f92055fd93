package steward.features.runs;

import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;
import steward.dispatch.budgets.Accounts;
import steward.dispatch.db.Database;
import steward.dispatch.models.Models;
import steward.dispatch.people.Directory;
import steward.dispatch.runs.Run;
import steward.domain.Refusal;
import steward.domain.RunId;
import steward.domain.budget.Account;
import steward.domain.budget.Budget;
import steward.domain.budget.Spend;
import steward.domain.model.ModelInfo;
import steward.domain.run.RunStatus;
import steward.features.agents.Agent;
import steward.features.agents.Briefing;

/**
 * Lends a run's budget to the trees that it sets off later. Each holds its share as a model call does, and is charged
 * with what it used when it ends. A mission needs no loans, as such trees belong to it.
 */
@Component
final class Loans {
    /** Kept on the borrower's account. */
    record Loan(UUID lender, Spend amount) {}

    private record Borrowed(Loan loan) {}

    private final Database db;
    private final Accounts accounts;
    private final Directory directory;
    private final Models models;

    Loans(Database db, Accounts accounts, Directory directory, Models models) {
        this.db = db;
        this.accounts = accounts;
        this.directory = directory;
        this.models = models;
    }

    Optional<Loan> of(RunId borrower) {
        return db.find(
                        Borrowed.class,
                        "select loan from accounts where kind = 'run' and name = ? and loan is not null",
                        borrower.toString())
                .map(Borrowed::loan);
    }

    /** A budget is lent whole, so whatever is held of it would leave the next borrower short. */
    boolean inUse(UUID lender) {
        return !lock(lender).held().equals(Spend.NOTHING);
    }

    /** Launches the borrower under what is left of the lender's budget, and under its own limits. */
    void lend(UUID lender, RunId borrower, Agent agent, Budget each, Consumer<Budget> launch) {
        Account account = lock(lender);
        Budget own = accounts.ownBudget(Account.Kind.RUN, account.name());
        ModelInfo model = models.describe(Briefing.modelOf(agent, 0));
        Accounts.requirePriceFor(own, model);
        boolean priced = model.price() != null;
        Spend limit = directory.workspace().limit(Account.Kind.RUN, own, priced);
        Spend room = limit.minus(account.spent()).minus(account.held());
        if (room.microUsd() <= 0 || room.tokens() <= 0) {
            throw Refusal.conflict("The budget of the run that set it is spent (" + account.inWords()
                    + "). Set it again yourself to go on.");
        }
        Spend share = room.min(each.limit(room));
        // Where only dollars bind, the tokens are unlimited, and holding them all would overflow.
        Spend amount = new Spend(priced ? share.microUsd() : 0, limit.tokens() == Long.MAX_VALUE ? 0 : share.tokens());
        launch.accept(new Budget(priced ? amount.usd() : null, amount.tokens() == 0 ? null : amount.tokens()).or(each));
        charge(lender, Spend.NOTHING, amount);
        db.update(
                "update accounts set loan = ? where kind = 'run' and name = ?",
                new Loan(lender, amount),
                borrower.toString());
    }

    /** Children that outlive the run can still spend the rest, so then all of it counts as used. */
    void settle(Run run) {
        of(run.id()).ifPresent(loan -> {
            boolean outlived = run.status() == RunStatus.COMPLETED
                    && db.exists(
                            "select from runs where root_id = ? and parent_id is not null and ended_at is null",
                            run.id());
            Spend used = outlived ? loan.amount() : db.one(Spend.class, """
                    select sum(spent_micro_usd)::bigint as micro_usd, sum(spent_tokens)::bigint as tokens
                    from runs where id = ? or (root_id = ? and parent_id is not null)""", run.id(), run.id());
            charge(loan.lender(), used, Spend.NOTHING.minus(loan.amount()));
        });
    }

    private Account lock(UUID lender) {
        charge(lender, Spend.NOTHING, Spend.NOTHING);
        return accounts.get(Account.Kind.RUN, lender.toString());
    }

    private void charge(UUID lender, Spend spent, Spend held) {
        db.update("""
                update accounts set spent_micro_usd = spent_micro_usd + ?, spent_tokens = spent_tokens + ?,
                    held_micro_usd = held_micro_usd + ?, held_tokens = held_tokens + ?
                where kind = 'run' and name = ?""", spent.microUsd(), spent.tokens(), held.microUsd(), held.tokens(), lender.toString());
    }
}
