package steward.domain.model;

import org.jspecify.annotations.Nullable;
import steward.domain.budget.Spend;

/**
 * What the loop and the budget need to know of a model.
 *
 * @param name {@code provider/model}
 * @param outputCap the most output tokens that one request asks for
 * @param price null when unknown, and then only token limits bind
 * @param mediaTokens the most that the images or sound of the request at hand can add to its prompt
 */
public record ModelInfo(
        String name,
        int contextWindow,
        int outputCap,
        @Nullable Price price,
        long mediaTokens) {
    public ModelInfo(String name, int contextWindow, int outputCap, @Nullable Price price) {
        this(name, contextWindow, outputCap, price, 0);
    }

    /** For a request with images or sound. */
    public ModelInfo carrying(long tokens) {
        return new ModelInfo(name, contextWindow, outputCap, price, tokens);
    }

    public Spend cost(Usage usage) {
        return new Spend(price == null ? 0 : price.microUsd(usage), usage.total());
    }

    public Spend worstCost(long inputTokens, long outputTokens) {
        long prompt = inputTokens + mediaTokens;
        return new Spend(price == null ? 0 : price.worstMicroUsd(prompt, outputTokens), prompt + outputTokens);
    }
}
