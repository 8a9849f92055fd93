package steward.domain.budget;

import java.util.Locale;

/**
 * One budget that a model call must fit in.
 *
 * @param held reserved by runs for calls that have not been settled
 */
public record Account(Kind kind, String name, Spend limit, Spend spent, Spend held) {
    public enum Kind {
        RUN(2),
        MISSION(25),
        DAY(10);

        private final int defaultUsd;

        Kind(int defaultUsd) {
            this.defaultUsd = defaultUsd;
        }

        /** Where a price is known dollars bind. Where it is not, a million tokens stand for each dollar. */
        public Spend defaultLimit(boolean priced) {
            return new Spend(defaultUsd * 1_000_000L, priced ? Long.MAX_VALUE : defaultUsd * 1_000_000L);
        }
    }

    public Spend unspent() {
        return limit.minus(spent);
    }

    public boolean nearlySpent() {
        return spent.microUsd() >= limit.microUsd() * 0.8 || spent.tokens() >= limit.tokens() * 0.8;
    }

    public String inWords() {
        String dollars = String.format(Locale.ROOT, "$%.2f of $%.2f", spent.usd(), limit.usd());
        String tokens = String.format(Locale.ROOT, "%,d of %,d tokens", spent.tokens(), limit.tokens());
        if (limit.tokens() == Long.MAX_VALUE) {
            return dollars;
        }
        return spent.microUsd() == 0 ? tokens : dollars + " and " + tokens;
    }
}
