package steward.domain.budget;

import jakarta.validation.constraints.DecimalMax;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import steward.domain.Describe;

/** Limits that a person set. One left out falls back to the workspace's default. */
public record Budget(
        @Describe("US dollars.") @DecimalMin(value = "0", inclusive = false) @DecimalMax("1000000000") @Nullable
        BigDecimal usd,

        @Describe("Input and output tokens together.") @Min(1) @Max(1_000_000_000_000_000L) @Nullable
        Long tokens) {
    public static final Budget UNSET = new Budget(null, null);

    public static Budget of(Spend limit) {
        return new Budget(limit.usd(), limit.tokens());
    }

    /** Only those of these limits that are higher than {@code current}. */
    public Budget above(Spend current) {
        Spend own = limit(current);
        return new Budget(
                own.microUsd() > current.microUsd() ? usd : null, own.tokens() > current.tokens() ? tokens : null);
    }

    public Budget or(@Nullable Budget fallback) {
        return fallback == null
                ? this
                : new Budget(usd == null ? fallback.usd : usd, tokens == null ? fallback.tokens : tokens);
    }

    /** These limits, with those that are left out taken from {@code fallback}. */
    public Spend limit(Spend fallback) {
        return new Spend(
                usd == null ? fallback.microUsd() : usd.movePointRight(6).longValue(),
                tokens == null ? fallback.tokens() : tokens);
    }
}
