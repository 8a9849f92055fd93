package steward.features.runs;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;
import steward.dispatch.Ids;
import steward.dispatch.budgets.Accounts;
import steward.dispatch.budgets.OverBudget;
import steward.dispatch.db.Database;
import steward.dispatch.runs.Run;
import steward.dispatch.work.Pauses;
import steward.domain.Refusal;
import steward.domain.RunId;
import steward.domain.Texts;
import steward.domain.budget.Account;
import steward.domain.budget.Budget;
import steward.domain.people.Person;
import steward.domain.run.Bounds;
import steward.domain.run.Origin;
import steward.domain.run.RunScope;
import steward.domain.run.RunStatus;
import steward.features.agents.Agent;

/** Starts the runs that schedules and events set off, within the bounds of whoever set them. Call in a transaction. */
@Component
public final class Sequels {
    private final Database db;
    private final Launcher launcher;
    private final Loans loans;
    private final Accounts accounts;
    private final Pauses pauses;

    Sequels(Database db, Launcher launcher, Loans loans, Accounts accounts, Pauses pauses) {
        this.db = db;
        this.launcher = launcher;
        this.loans = loans;
        this.accounts = accounts;
        this.pauses = pauses;
    }

    /** Only a budget that was given is shared out. A default is for each run. */
    public Bounds boundsOf(RunScope run) {
        Budget own = accounts.ownBudget(Account.Kind.RUN, run.rootId().toString());
        Bounds.Payer payer = null;
        if (run.missionId() != null) {
            payer = new Bounds.Payer(Account.Kind.MISSION, run.missionId().value());
        } else if (!own.equals(Budget.UNSET)) {
            payer = new Bounds.Payer(
                    Account.Kind.RUN,
                    loans.of(run.rootId())
                            .map(Loans.Loan::lender)
                            .orElse(run.rootId().value()));
        }
        return new Bounds(run.allow(), run.rehearsal(), run.role(), own, payer);
    }

    /** What work under these bounds must wait for. */
    public Optional<String> obstacle(Bounds bounds) {
        if (lapse(bounds).isPresent()) {
            return Optional.empty();
        }
        if (pauses.holding(bounds.mission()).isPresent()) {
            return Optional.of(Pauses.RESUMPTION);
        }
        return lenderOf(bounds).filter(loans::inUse).map(_ -> "room in its budget");
    }

    /** Why no work can ever start under these bounds again. */
    public Optional<String> lapse(Bounds bounds) {
        return Optional.ofNullable(bounds.payer())
                .filter(payer -> payer.kind() == Account.Kind.MISSION
                        ? !db.exists("select from missions where id = ? and ended_at is null", payer.id())
                        : accounts.ownBudget(payer.kind(), payer.id().toString())
                                .equals(Budget.UNSET))
                .map(payer -> "The " + Texts.word(payer.kind())
                        + " that set it, and paid for it, is over. Set it again yourself to go on.");
    }

    public RunId launch(Agent agent, Person person, Bounds set, Origin origin, String task, List<String> dutyTools) {
        Bounds bounds = set.and(Bounds.of(person.role()));
        if (bounds.mission() != null) {
            // A racing cancel either comes first, or finds this run.
            db.exists("select from missions where id = ? for share", bounds.mission());
        }
        lapse(bounds).ifPresent(why -> {
            throw Refusal.conflict(why);
        });
        var id = new RunId(Ids.next());
        RunScope scope = RunScope.root(
                        db.workspace(),
                        id,
                        agent.id(),
                        bounds.mission(),
                        bounds.allow(),
                        bounds.rehearsal(),
                        person.id(),
                        bounds.role())
                .from(origin);
        lenderOf(bounds)
                .ifPresentOrElse(
                        lender -> loans.lend(
                                lender,
                                id,
                                agent,
                                bounds.budget(),
                                budget -> launcher.launch(agent, scope, task, budget, dutyTools)),
                        () -> launcher.launch(agent, scope, task, bounds.budgetIfSet(), dutyTools));
        return id;
    }

    /** Call once when a run that was launched here ends. */
    public void settle(Run run) {
        loans.settle(run);
    }

    /** Whether this settled run failed for want of what the payer of these bounds had left. */
    public boolean drained(Run run, Bounds bounds) {
        return run.status() == RunStatus.FAILED
                && lenderOf(bounds)
                        .filter(lender -> loans.of(run.id())
                                .filter(loan -> loan.lender().equals(lender))
                                .isPresent())
                        .filter(lender -> OverBudget.stopped(run.error(), Account.Kind.RUN)
                                || accounts.get(Account.Kind.RUN, lender.toString())
                                        .nearlySpent())
                        .isPresent();
    }

    private static Optional<UUID> lenderOf(Bounds bounds) {
        return Optional.ofNullable(bounds.payer())
                .filter(payer -> payer.kind() == Account.Kind.RUN)
                .map(Bounds.Payer::id);
    }
}
