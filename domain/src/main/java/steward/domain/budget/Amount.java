package steward.domain.budget;

import java.math.BigDecimal;

/** A spend as the API shows it. */
public record Amount(BigDecimal usd, long tokens) {
    public static Amount of(Spend spend) {
        return new Amount(spend.usd(), spend.tokens());
    }
}
