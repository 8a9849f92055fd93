package steward.domain.model;

/** Dollars per million tokens, which is also millionths of a dollar per token. */
public record Price(double input, double cacheRead, double cacheWrite, double output) {
    public long microUsd(Usage usage) {
        long fresh = Math.max(0, usage.input() - usage.cacheRead() - usage.cacheWrite());
        return (long) Math.ceil(fresh * input
                + usage.cacheRead() * cacheRead
                + usage.cacheWrite() * cacheWrite
                + usage.output() * output);
    }

    /** The most that a request can cost, however the provider's cache treats its prompt. */
    public long worstMicroUsd(long inputTokens, long outputCap) {
        return (long) Math.ceil(inputTokens * Math.max(input, Math.max(cacheRead, cacheWrite)) + outputCap * output);
    }
}
