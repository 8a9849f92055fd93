package steward.domain.approval;

import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Size;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import steward.domain.Describe;
import steward.domain.Refusal;

/** A bound on one argument of a pre-approved action. Every condition that is set must hold; case is ignored. */
public record Limit(
        String argument,

        @Describe("The allowed values.") @Size(min = 1, max = 1000) @Nullable
        List<String> oneOf,

        @Describe("Such as @example.com.") @Size(min = 1) @Nullable
        String endsWith,

        @Min(0) @Nullable Integer maxLength,
        @Describe("For a number.") @Nullable BigDecimal atMost) {

    public Limit {
        if (oneOf == null && endsWith == null && maxLength == null && atMost == null) {
            throw Refusal.invalid("limits", "give one_of, ends_with, max_length or at_most for '" + argument + "'.");
        }
    }

    public boolean admits(String text, @Nullable BigDecimal number) {
        return (oneOf == null
                        || oneOf.stream().anyMatch(allowed -> folded(allowed).equals(folded(text))))
                && (endsWith == null || folded(text).endsWith(folded(endsWith)))
                && (maxLength == null || text.length() <= maxLength)
                && (atMost == null || (number != null && number.compareTo(atMost) <= 0));
    }

    private static String folded(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
