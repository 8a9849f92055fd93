package steward.features.runs;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.budgets.Accounts;
import steward.dispatch.models.Models;
import steward.dispatch.runs.Run;
import steward.dispatch.runs.Runs;
import steward.domain.budget.Account;
import steward.domain.budget.Budget;
import steward.domain.run.Prefix;
import steward.domain.run.RunScope;
import steward.features.agents.Agent;
import steward.features.agents.Briefing;
import steward.features.people.Guests;

/** Starts a tree of runs, for every door and timer alike. */
@Component
public final class Launcher {
    private final Runs runs;
    private final Briefing briefing;
    private final Accounts accounts;
    private final Models models;
    private final Guests guests;

    Launcher(Runs runs, Briefing briefing, Accounts accounts, Models models, Guests guests) {
        this.runs = runs;
        this.briefing = briefing;
        this.accounts = accounts;
        this.models = models;
        this.guests = guests;
    }

    /**
     * Call in a transaction.
     *
     * @param scope from {@link RunScope#root}, with {@link RunScope#from} for its origin
     * @param budget for the whole tree; null for the workspace's default
     * @param dutyTools those that come with the run's duty, whatever the agent was granted
     */
    public Run launch(Agent agent, RunScope scope, String input, @Nullable Budget budget, List<String> dutyTools) {
        guests.admit(scope, budget);
        Prefix prefix = briefing.prefix(agent, scope, input, dutyTools);
        if (budget != null) {
            models.describeIfSet(prefix.model()).ifPresent(model -> Accounts.requirePriceFor(budget, model));
            accounts.setBudget(Account.Kind.RUN, scope.id().toString(), budget);
        }
        return runs.create(scope, prefix, input);
    }
}
