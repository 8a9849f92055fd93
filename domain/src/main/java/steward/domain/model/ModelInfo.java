package steward.domain.model;

import org.jspecify.annotations.Nullable;
import steward.domain.budget.Spend;

/**
 * What the loop and the budget need to know of a model.
 *
 * @param name {@code provider/model}
 * @param outputCap the most output tokens that one request asks for
 * @param price null when unknown, and then only token limits bind
 */
public record ModelInfo(
        String name,
        int contextWindow,
        int outputCap,
        @Nullable Price price) {
    public Spend cost(Usage usage) {
        return new Spend(price == null ? 0 : price.microUsd(usage), usage.total());
    }

    public Spend worstCost(long inputTokens, long outputTokens) {
        return new Spend(
                price == null ? 0 : price.worstMicroUsd(inputTokens, outputTokens), inputTokens + outputTokens);
    }
}
