package steward.features.heartbeat;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;
import steward.dispatch.Json;

/** What a model is asked about the changes. */
final class Sorting {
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
                If every item is informational, you may answer %s alone.""".formatted(items, earlier.isEmpty() ? "None." : String.join("\n", earlier), Verdicts.QUIET);
    }

    private static String line(int number, Change change) {
        return number + ". " + change.source() + ": " + Json.write(change.text())
                + (change.before() == null ? "" : " Before: " + Json.write(change.before()));
    }
}
