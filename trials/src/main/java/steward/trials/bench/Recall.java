package steward.trials.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import steward.dispatch.Json;
import steward.trials.Rest;
import tools.jackson.databind.JsonNode;

/** Saves each conversation's turns as memories in a workspace of its own, and asks its questions straight away. */
record Recall(Rig rig) {
    private record Result(boolean adversarial, double steward, double plain) {}

    void measure(Conversations conversations) {
        var results = new ArrayList<Result>();
        for (Conversations.Conversation conversation : conversations.all()) {
            Rest rest = newWorkspace(rig);
            remember(rest, "", conversation.turns());
            var plain = new PlainBm25(conversation.turns());
            for (Conversations.Question question : conversation.questions()) {
                List<Integer> found = topTen(rest, "/memories", question.text()).stream()
                        .map(memory -> Integer.parseInt(memory.path("key").asString()))
                        .toList();
                results.add(new Result(
                        question.adversarial(),
                        share(question, found),
                        share(question, plain.topTen(question.text()))));
            }
        }
        report("all %,d questions", results);
        report(
                "%,d not adversarial",
                results.stream().filter(result -> !result.adversarial()).toList());
    }

    static Rest newWorkspace(Rig rig) {
        return rig.rest.as(rig.rest
                .post("/workspaces", Json.object().put("name", rig.newKey()))
                .path("token")
                .asString());
    }

    /** A key is the prefix and the turn's number, so it tells search nothing. */
    static void remember(Rest rest, String prefix, List<String> turns) {
        for (int turn = 0; turn < turns.size(); turn++) {
            rest.post("/memories", Json.object().put("key", prefix + turn).put("content", turns.get(turn)));
        }
    }

    static List<JsonNode> topTen(Rest rest, String route, String question) {
        return rest.get(route + "?limit=10&q=" + URLEncoder.encode(question, UTF_8))
                .path("items")
                .valueStream()
                .toList();
    }

    private void report(String which, List<Result> results) {
        double steward = results.stream().mapToDouble(Result::steward).average().orElseThrow();
        double plain = results.stream().mapToDouble(Result::plain).average().orElseThrow();
        String label = "Recall@10, " + String.format(Locale.ROOT, which, results.size());
        rig.report(label + " (%)", 100 * steward);
        rig.report(label + ", plain BM25 (%)", 100 * plain);
        rig.report(label + ", of plain BM25's (%)", 100 * steward / plain);
    }

    private static double share(Conversations.Question question, List<Integer> found) {
        return found.stream().filter(question.evidence()::contains).count()
                / (double) question.evidence().size();
    }
}
