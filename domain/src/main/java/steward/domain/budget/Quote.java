package steward.domain.budget;

import java.util.List;
import steward.domain.model.ModelInfo;

/**
 * A model call about to be made.
 *
 * @param inputTokens an upper bound
 * @param leastOutput the smallest output cap with which the call is still worth making
 */
public record Quote(ModelInfo model, long inputTokens, int leastOutput) {
    /** With ample room a run holds enough for several calls, so that most of its steps lock no shared row. */
    private static final int CALLS_PER_HOLD = 8;

    private static final int AMPLE_ROOM = 64;

    public sealed interface Verdict {
        record Granted(Spend hold, int outputCap) implements Verdict {}

        /** It may fit once other runs have settled what they hold. */
        record Crowded() implements Verdict {}

        record Exhausted(Account account) implements Verdict {}
    }

    public Spend worstCost(int outputCap) {
        return model.worstCost(inputTokens, outputCap);
    }

    public Verdict against(List<Account> accounts) {
        int least = Math.min(leastOutput, model.outputCap());
        Spend unspent = new Spend(Long.MAX_VALUE, Long.MAX_VALUE);
        Spend free = unspent;
        for (Account account : accounts) {
            if (!worstCost(least).fitsIn(account.unspent())) {
                return new Verdict.Exhausted(account);
            }
            unspent = unspent.min(account.unspent());
            free = free.min(account.unspent().minus(account.held()));
        }
        int cap = model.outputCap();
        while (!worstCost(cap).fitsIn(unspent)) {
            cap = Math.max(least, cap * 3 / 4);
        }
        Spend need = worstCost(cap);
        if (!need.fitsIn(free)) {
            return new Verdict.Crowded();
        }
        return new Verdict.Granted(need.times(AMPLE_ROOM).fitsIn(free) ? need.times(CALLS_PER_HOLD) : need, cap);
    }
}
