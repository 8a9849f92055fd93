package steward.activities.models;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import steward.domain.model.ModelInfo;
import steward.domain.model.Price;

/**
 * One entry of the registry. What it leaves out comes from a more general entry.
 *
 * @param context the most tokens in a prompt and its reply together
 * @param maxOutput the most tokens that the model can write
 * @param outputCap the most that a request asks for
 * @param effort how hard a reasoning model is asked to think
 * @param imageTokens the most that one image adds to a prompt
 */
record ModelFacts(
        @Nullable Rates price,
        @Nullable Integer context,
        @Nullable Integer maxOutput,
        @Nullable Integer outputCap,
        @Nullable Boolean tools,
        @Nullable Boolean vision,
        @Nullable Boolean reasoning,
        @Nullable Effort effort,
        @Nullable Integer imageTokens) {
    static final ModelFacts NONE = new ModelFacts(null, null, null, null, null, null, null, null, null);

    private static final int USUAL_CONTEXT = 128_000;
    private static final int USUAL_CAP = 4096;
    private static final int USUAL_IMAGE_TOKENS = 5000;
    private static final int REASONING_CAP = 8192;

    enum Effort {
        NONE,
        MINIMAL,
        LOW,
        MEDIUM,
        HIGH
    }

    /** Dollars per million tokens. Without a rate of their own, cached tokens cost what any input does. */
    record Rates(
            @JsonProperty(required = true) double input,
            @JsonProperty(required = true) double output,
            @Nullable Double cacheRead,
            @Nullable Double cacheWrite) {
        Rates {
            if (Stream.of(input, output, cacheRead, cacheWrite).anyMatch(rate -> rate != null && rate < 0)) {
                throw new IllegalArgumentException("a price cannot be negative");
            }
        }

        Price toPrice() {
            return new Price(
                    input, requireNonNullElse(cacheRead, input), requireNonNullElse(cacheWrite, input), output);
        }
    }

    ModelFacts {
        if (Stream.of(context, maxOutput, outputCap, imageTokens).anyMatch(tokens -> tokens != null && tokens < 1)) {
            throw new IllegalArgumentException("a number of tokens must be positive");
        }
    }

    ModelFacts over(ModelFacts general) {
        return new ModelFacts(
                price != null ? price : general.price,
                context != null ? context : general.context,
                maxOutput != null ? maxOutput : general.maxOutput,
                outputCap != null ? outputCap : general.outputCap,
                tools != null ? tools : general.tools,
                vision != null ? vision : general.vision,
                reasoning != null ? reasoning : general.reasoning,
                effort != null ? effort : general.effort,
                imageTokens != null ? imageTokens : general.imageTokens);
    }

    boolean callsTools() {
        return requireNonNullElse(tools, true);
    }

    /** A model that nothing is known of is tried. */
    boolean maySee() {
        return requireNonNullElse(vision, true);
    }

    int tokensAnImage() {
        return requireNonNullElse(imageTokens, USUAL_IMAGE_TOKENS);
    }

    boolean reasons() {
        return requireNonNullElse(reasoning, effort != null && effort != Effort.NONE);
    }

    int window() {
        return requireNonNullElse(context, USUAL_CONTEXT);
    }

    ModelInfo describe(ModelName name) {
        int cap = requireNonNullElse(outputCap, Math.clamp(window() / 4, 1, reasons() ? REASONING_CAP : USUAL_CAP));
        return new ModelInfo(
                name.toString(),
                window(),
                Math.min(cap, requireNonNullElse(maxOutput, cap)),
                price == null ? null : price.toPrice());
    }
}
