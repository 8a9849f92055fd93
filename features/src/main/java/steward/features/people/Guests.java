package steward.features.people;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.Caller;
import steward.dispatch.budgets.Accounts;
import steward.dispatch.db.Database;
import steward.dispatch.people.Directory;
import steward.dispatch.settings.Settings;
import steward.domain.PersonId;
import steward.domain.Refusal;
import steward.domain.Role;
import steward.domain.budget.Account;
import steward.domain.budget.Budget;
import steward.domain.people.Workspace;
import steward.domain.run.RunScope;

/** What a guest may spend and see. The quota is kept in the database, so it holds while Valkey is down. */
@Component
public final class Guests {
    private static final String RUNS_PER_DAY = "STEWARD_GUEST_RUNS_PER_DAY";
    private static final long TOKENS_PER_RUN = 50_000;

    private final Database db;
    private final Directory directory;
    private final Accounts accounts;
    private final Clock clock;
    private final int runsPerDay;

    Guests(Database db, Directory directory, Accounts accounts, Clock clock, Settings settings) {
        this.db = db;
        this.directory = directory;
        this.accounts = accounts;
        this.clock = clock;
        this.runsPerDay = runsPerDay(settings);
    }

    public static int runsPerDay(Settings settings) {
        return settings.integer(RUNS_PER_DAY, 20, 1, 100_000);
    }

    /** The only person whose runs this caller may see, or null for anyone's. */
    public static @Nullable PersonId confinedTo(Caller.Person caller) {
        return caller.role() == Role.GUEST ? caller.id() : null;
    }

    public static boolean maySee(Caller.Person caller, PersonId runFor) {
        return caller.role() != Role.GUEST || caller.id().equals(runFor);
    }

    /** Counts a guest's new run and gives it its budget. Call in the transaction that creates the run. */
    public void admit(RunScope run, @Nullable Budget asked) {
        if (run.role() != Role.GUEST) {
            return;
        }
        if (asked != null) {
            throw Refusal.forbidden("A guest's run has a fixed budget. Leave the budget out.");
        }
        Workspace workspace = directory.workspace();
        Instant now = clock.instant();
        LocalDate today = workspace.today(now);
        int started = db.one(Integer.class, """
                insert into guest_quotas as q (person_id, day, runs) values (?, ?, 1)
                on conflict (workspace_id, person_id) do update
                set day = excluded.day, runs = case when q.day = excluded.day then q.runs + 1 else 1 end
                returning runs""", run.personId(), today);
        if (started > runsPerDay) {
            throw Refusal.tooMany(
                    "A guest may start " + runsPerDay + " runs a day. Try again tomorrow.",
                    Duration.between(now, workspace.startOf(today.plusDays(1))));
        }
        long ownLimit = workspace.limit(Account.Kind.RUN, null, false).tokens();
        accounts.setBudget(Account.Kind.RUN, run.id().toString(), new Budget(null, Math.min(TOKENS_PER_RUN, ownLimit)));
    }
}
