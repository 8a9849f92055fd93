package steward.features.heartbeat;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Json;
import steward.domain.Texts;
import steward.features.heartbeat.Heartbeat.Verdict;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Reads the sorter's answer. What cannot be read is taken for an alert, so that none is lost to its form. */
final class Verdicts {
    static final String QUIET = "HEARTBEAT_OK";

    private static final int LONGEST_NOTE = 500;
    private static final String WORD = "(urgent|informational|already[ _]reported|resolved)(?![a-z])";

    /** From a numbered line to the next. */
    private static final Pattern ENTRY =
            Pattern.compile("(?ims)^[^\\w\\n]*(?:item\\W*)?(\\d{1,4})\\b(.*?)(?=^[^\\w\\n]*(?:item\\W*)?\\d|\\z)");

    /** Surest first: straight after the number, set off by itself after the item's name, or anywhere. */
    private static final List<Pattern> PLACES = Stream.of(
                    "\\A[\\W_]*" + WORD + "(?=[ *_`]*(?:$|[^\\w\\s*`]))",
                    "[:|(\\[*>–—-][ *_`]*" + WORD + "(?=[ *_`]*(?:$|[^\\w\\s*`]))",
                    "(?<![a-z])" + WORD)
            .map(place -> Pattern.compile("(?im)" + place + "[ *_`:|.,)\\]–—-]*(.*)"))
            .toList();

    private static final Pattern NOT_URGENT = Pattern.compile("(?i)\\b(not|non|nothing)[ -]urgent");
    private static final Pattern RESERVATION = Pattern.compile("(?i)\\b(but|except|however|urgent)\\b");

    private Verdicts() {}

    static List<Heartbeat.Item> read(String answer, List<Change> changes) {
        String text = NOT_URGENT.matcher(unwrapped(answer)).replaceAll("informational");
        boolean quiet = isQuiet(text);
        var sorted = new HashMap<Integer, Heartbeat.Item>();
        ENTRY.matcher(text).results().forEach(entry -> {
            int index = Integer.parseInt(entry.group(1)) - 1;
            if (index >= 0 && index < changes.size()) {
                Change change = changes.get(index);
                stated(entry.group(2), change)
                        .or(() ->
                                quiet ? Optional.empty() : Optional.of(change.as(Verdict.URGENT, note(entry.group()))))
                        .ifPresent(item -> sorted.merge(
                                index, item, (first, later) -> later.verdict() == Verdict.URGENT ? later : first));
            }
        });
        boolean alert = sorted.isEmpty() && !quiet;
        return IntStream.range(0, changes.size())
                .mapToObj(index -> alert
                        ? changes.get(index).as(Verdict.URGENT, index == 0 ? note(answer) : null)
                        : sorted.getOrDefault(index, changes.get(index).as(Verdict.INFORMATIONAL, null)))
                .toList();
    }

    private static Optional<Heartbeat.Item> stated(String entry, Change change) {
        return PLACES.stream()
                .map(place -> place.matcher(entry))
                .filter(Matcher::find)
                .findFirst()
                .map(found -> change.as(
                        Verdict.valueOf(found.group(1).toUpperCase(Locale.ROOT).replace(' ', '_')),
                        note(found.group(2))));
    }

    private static boolean isQuiet(String text) {
        String letters = letters(text);
        return letters.endsWith(letters(QUIET))
                || (letters.startsWith(letters(QUIET))
                        && !RESERVATION.matcher(text).find());
    }

    /** An answer in JSON becomes the lines that were asked for. */
    private static String unwrapped(String answer) {
        try {
            return lines(Json.MAPPER.readTree(answer.replaceAll("```\\w*", "")));
        } catch (JacksonException _) {
            return answer;
        }
    }

    private static String lines(JsonNode node) {
        if (!node.isContainer()) {
            return node.asString("");
        }
        if (node.isArray() || node.valueStream().anyMatch(JsonNode::isContainer) || node.has("1")) {
            return node.isArray()
                    ? node.valueStream().map(Verdicts::lines).collect(joining("\n"))
                    : node.propertyStream()
                            .map(field -> field.getKey() + "\n" + lines(field.getValue()))
                            .collect(joining("\n"));
        }
        return node.valueStream()
                .map(Verdicts::lines)
                .sorted(Comparator.comparing((String value) -> !value.matches("\\d+"))
                        .thenComparing(value -> !value.matches("(?i)" + WORD)))
                .collect(joining(": "));
    }

    private static @Nullable String note(String text) {
        return text.isBlank() ? null : Texts.shorten(text.strip(), LONGEST_NOTE);
    }

    private static String letters(String text) {
        return text.replaceAll("\\P{L}", "").toUpperCase(Locale.ROOT);
    }
}
