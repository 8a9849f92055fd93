package steward.activities.models;

import static java.util.stream.Collectors.joining;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import steward.domain.Texts;

/** {@code provider/model}. Any other first part names a model's maker, which only a gateway can reach. */
record ModelName(String prefix, String model) {
    static final String FORM = "Write it as provider/model, such as openai/gpt-5-mini. The providers are "
            + Stream.of(Provider.values()).map(Texts::word).collect(joining(", ")) + ".";

    private static final Pattern SHAPE = Pattern.compile("([a-z][a-z0-9-]{0,40})/(\\w[\\w.:@+~/-]{0,200})");

    static Optional<ModelName> parse(String text) {
        Matcher parts = SHAPE.matcher(text);
        return parts.matches() && !text.contains("..") && !text.endsWith("/")
                ? Optional.of(new ModelName(parts.group(1), parts.group(2)))
                : Optional.empty();
    }

    Optional<Provider> provider() {
        return Provider.named(prefix);
    }

    @Override
    public String toString() {
        return prefix + "/" + model;
    }
}
