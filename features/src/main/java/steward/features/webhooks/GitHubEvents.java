package steward.features.webhooks;

import java.util.Map;
import java.util.Optional;
import steward.dispatch.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns GitHub's payloads into events that read alike, and small enough for a prompt. */
final class GitHubEvents {
    /** Ends each comment of ours, so that its own webhook does not start the agent again. */
    static final String OWN_MARK = "<!-- steward -->";

    private static final Map<String, String> SUBJECTS = Map.of(
            "issues",
            "issue",
            "issue_comment",
            "comment",
            "pull_request_review",
            "review",
            "pull_request_review_comment",
            "review_comment");

    private GitHubEvents() {}

    static String name(String kind, ObjectNode payload) {
        String subject = SUBJECTS.getOrDefault(kind, kind);
        return switch (payload.path("action").asString("")) {
            case "" -> subject;
            case "opened" -> subject + ".created";
            case "edited", "synchronize" -> subject + ".updated";
            case "closed" -> subject + (payload.at("/pull_request/merged").asBoolean(false) ? ".merged" : ".closed");
            case String action -> subject + "." + action;
        };
    }

    static ObjectNode digest(ObjectNode payload) {
        JsonNode thread = payload.has("issue") ? payload.path("issue") : payload.path("pull_request");
        ObjectNode data = Json.object()
                .set("repository", payload.at("/repository/full_name"))
                .set("sender", payload.at("/sender/login"))
                .set("number", thread.path("number"))
                .set("title", thread.path("title"))
                .set("url", thread.path("html_url"))
                .set("author", thread.at("/user/login"))
                .set("labels", Json.tree(thread.path("labels").findValuesAsString("name")))
                .set("ref", payload.path("ref"))
                .set("commits", Json.tree(payload.path("commits").findValuesAsString("message")))
                .set("comment", payload.has("review") ? payload.at("/review/body") : payload.at("/comment/body"))
                .set("body", thread.path("body"));
        return data.removeIf(value -> value.isMissingNode() || value.isNull() || (value.isArray() && value.isEmpty()));
    }

    static boolean isOwnComment(ObjectNode data) {
        return data.path("comment").asString("").stripTrailing().endsWith(OWN_MARK);
    }

    /** The issue or pull request that can take a comment, as a path of the API. */
    static Optional<String> thread(ObjectNode data) {
        String repository = data.path("repository").asString("");
        return repository.matches("[\\w-]+/(?!\\.+$)[\\w.-]+")
                        && data.path("number").isIntegralNumber()
                ? Optional.of(repository + "/issues/" + data.path("number").asString())
                : Optional.empty();
    }
}
