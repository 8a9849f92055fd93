package steward.domain.budget;

import java.math.BigDecimal;
import java.util.Locale;

/** Money, in millionths of a dollar, and tokens. A budget limits both. */
public record Spend(long microUsd, long tokens) {
    public static final Spend NOTHING = new Spend(0, 0);

    public Spend plus(Spend other) {
        return new Spend(microUsd + other.microUsd, tokens + other.tokens);
    }

    public Spend minus(Spend other) {
        return new Spend(microUsd - other.microUsd, tokens - other.tokens);
    }

    public Spend times(long factor) {
        return new Spend(microUsd * factor, tokens * factor);
    }

    public Spend min(Spend other) {
        return new Spend(Math.min(microUsd, other.microUsd), Math.min(tokens, other.tokens));
    }

    public boolean fitsIn(Spend room) {
        return microUsd <= room.microUsd && tokens <= room.tokens;
    }

    public BigDecimal usd() {
        return BigDecimal.valueOf(microUsd, 6);
    }

    public String inWords() {
        return String.format(Locale.ROOT, "$%.2f and %,d tokens", usd(), tokens);
    }
}
