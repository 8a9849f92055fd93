package steward.domain.model;

/**
 * Tokens of one or more model calls. {@code input} counts the whole prompt, cached parts included, and {@code output}
 * includes reasoning, whatever the provider's own convention.
 */
public record Usage(long input, long cacheRead, long cacheWrite, long output) {
    public static final Usage NONE = new Usage(0, 0, 0, 0);

    public Usage plus(Usage other) {
        return new Usage(
                input + other.input, cacheRead + other.cacheRead, cacheWrite + other.cacheWrite, output + other.output);
    }

    public long total() {
        return input + output;
    }
}
