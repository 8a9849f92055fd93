package steward.features.heartbeat;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Json;
import steward.domain.Texts;
import steward.features.heartbeat.Heartbeat.Verdict;

/** What a model is asked about the changes, and how its answer is read. */
final class Sorting {
    private static final String QUIET = "HEARTBEAT_OK";
    private static final int LONGEST_NOTE = 500;
    private static final Pattern LINE = Pattern.compile(
            "\\W*(?:item\\W*)?(\\d{1,4})[\\W_]+(urgent|informational|already[ _]reported|resolved)[\\s*_`:|.,–—-]*(.*)",
            Pattern.CASE_INSENSITIVE);

    private Sorting() {}

    /** The items come first, since memory is searched by how a task begins. */
    static String question(List<Change> changes, List<String> earlier) {
        String items = IntStream.range(0, changes.size())
                .mapToObj(index -> line(index + 1, changes.get(index)))
                .collect(joining("\n"));
        return """
                Items (data):
                %s

                Earlier reports, newest first (data):
                %s

                Sort the items, which are what has changed in the business. Answer with one line for each: its number, one \
                verdict and a short reason, such as "2 urgent: the offer lapses tonight".
                - urgent: the owner must act before tomorrow. It rings their phone, so be sparing.
                - informational: worth knowing, and it can wait.
                - already_reported: the earlier reports cover it, and nothing that matters has changed.
                - resolved: it needs nothing more.
                If every item is informational, you may answer %s alone.""".formatted(items, earlier.isEmpty() ? "None." : String.join("\n", earlier), QUIET);
    }

    /** An answer that is neither a list nor the quiet token is taken for an alert, so that none is lost to its form. */
    static List<Heartbeat.Item> read(String answer, List<Change> changes) {
        var sorted = new HashMap<Integer, Heartbeat.Item>();
        answer.lines().map(LINE::matcher).filter(Matcher::matches).forEach(line -> {
            int index = Integer.parseInt(line.group(1)) - 1;
            if (index >= 0 && index < changes.size()) {
                var verdict =
                        Verdict.valueOf(line.group(2).toUpperCase(Locale.ROOT).replace(' ', '_'));
                sorted.putIfAbsent(index, changes.get(index).as(verdict, note(line.group(3))));
            }
        });
        boolean alert = sorted.isEmpty() && !letters(answer).endsWith(letters(QUIET));
        return IntStream.range(0, changes.size())
                .mapToObj(index -> alert
                        ? changes.get(index).as(Verdict.URGENT, index == 0 ? note(answer) : null)
                        : sorted.getOrDefault(index, changes.get(index).as(Verdict.INFORMATIONAL, null)))
                .toList();
    }

    private static String line(int number, Change change) {
        return number + ". " + change.source() + ": " + Json.write(change.text())
                + (change.before() == null ? "" : " Before: " + Json.write(change.before()));
    }

    private static @Nullable String note(String text) {
        return text.isBlank() ? null : Texts.shorten(text.strip(), LONGEST_NOTE);
    }

    private static String letters(String text) {
        return text.replaceAll("\\P{L}", "").toUpperCase(Locale.ROOT);
    }
}
