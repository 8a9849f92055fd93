package steward.features.triggers;

import java.time.Clock;
import org.springframework.stereotype.Component;
import steward.dispatch.budgets.Accounts;
import steward.dispatch.people.Directory;
import steward.domain.budget.Account;

/** Keeps a backlog of events from spending each new day's whole budget before anybody is awake. */
@Component
final class DayShare {
    static final int PERCENT = 70;

    private final Accounts accounts;
    private final Directory directory;
    private final Clock clock;

    DayShare(Accounts accounts, Directory directory, Clock clock) {
        this.accounts = accounts;
        this.directory = directory;
        this.clock = clock;
    }

    boolean spent() {
        Account day = accounts.get(
                Account.Kind.DAY, directory.workspace().today(clock.instant()).toString());
        return past(day.spent().microUsd(), day.limit().microUsd())
                || past(day.spent().tokens(), day.limit().tokens());
    }

    private static boolean past(long spent, long limit) {
        return spent * 100.0 >= limit * (double) PERCENT;
    }
}
