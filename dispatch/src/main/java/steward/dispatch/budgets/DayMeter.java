package steward.dispatch.budgets;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import steward.dispatch.models.Meter;
import steward.domain.model.ModelInfo;
import steward.domain.model.Usage;

/** Clears one request that belongs to no run. It pays the day's account first and is refunded after, so a crash leaves nothing held. */
public final class DayMeter implements Meter {
    private final Accounts accounts;
    private final String purpose;
    private final long inputTokens;
    private Accounts.@Nullable Prepaid prepaid;

    /**
     * @param purpose stands for the agent in the report of costs
     * @param inputTokens an upper bound. The request must have no output to pay for.
     */
    public DayMeter(Accounts accounts, String purpose, long inputTokens) {
        this.accounts = accounts;
        this.purpose = purpose;
        this.inputTokens = inputTokens;
    }

    /** @throws OverBudget if it does not fit beside what runs have spent and hold */
    @Override
    public int reserve(ModelInfo model) {
        prepaid = accounts.prepay(purpose, model, inputTokens);
        return 0;
    }

    @Override
    public void settle(Usage usage) {
        accounts.correct(Objects.requireNonNull(prepaid), usage);
    }

    @Override
    public void release() {
        settle(Usage.NONE);
    }

    @Override
    public void chargeInFull() {}
}
