package steward.app.cli.client;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Follows one reply of a chat. Its words go to standard output, and what the staff is doing to standard error. */
public final class ChatReply {
    /**
     * @param status {@code completed}, {@code waiting}, {@code failed}, {@code cancelled}, {@code interrupted}, or
     *     {@code idle} if there was no reply to follow
     * @param text the words of the last step, which are the answer
     */
    public record Outcome(
            String chat,
            String status,
            @Nullable String agent,
            @Nullable String runId,
            String text,
            List<JsonNode> approvals,
            List<JsonNode> questions,
            List<JsonNode> files,
            @Nullable JsonNode usage,
            @Nullable String error) {}

    private final String chat;
    private final @Nullable Terminal terminal;
    private final ObjectNode metadata = Json.object();
    private final StringBuilder text = new StringBuilder();
    private final Set<String> approvals = new LinkedHashSet<>();
    private final Set<String> questions = new LinkedHashSet<>();
    private @Nullable String error;
    private int printed;
    private boolean usedTools;

    /** @param terminal null to print nothing */
    public ChatReply(String chat, @Nullable Terminal terminal) {
        this.chat = chat;
        this.terminal = terminal;
    }

    public void hear(JsonNode chunk) {
        JsonNode data = chunk.path("data");
        if (chunk.path("messageMetadata") instanceof ObjectNode more) {
            metadata.setAll(more);
        }
        switch (chunk.path("type").asString()) {
            case "start-step", "text-start" -> text.setLength(0);
            case "text-delta" -> print(text.append(chunk.path("delta").asString()));
            case "text-end" ->
                endText(chunk.at("/providerMetadata/steward/retracted").asBoolean(false));
            case "tool-input-available" ->
                note(metadata.path("agent").asString("") + " uses "
                        + chunk.path("toolName").asString());
            case "tool-output-available" -> usedTools = true;
            case "data-progress" -> note(data.path("text").asString());
            case "data-child" ->
                note(data.path("agent").asString() + ": " + data.path("status").asString());
            case "data-approval" -> approvals.add(data.path("id").asString());
            case "data-question" -> questions.add(data.path("id").asString());
            case "error" -> error = chunk.path("errorText").asString();
            default -> {}
        }
    }

    /** Call once the stream has ended. It shows what is still to be decided, and what to do next. */
    public Outcome end(Api api) {
        endText(false);
        String status = error != null
                ? "failed"
                : metadata.path("status").asString(metadata.isEmpty() ? "idle" : "interrupted");
        String again = "`steward ask --chat " + chat;
        var outcome = new Outcome(
                chat,
                status,
                metadata.path("agent").asString(null),
                metadata.path("runId").asString(null),
                text.toString(),
                pending(api, "/approvals", approvals),
                pending(api, "/questions", questions),
                written(api),
                metadata.get("usage"),
                switch (status) {
                    case "cancelled" -> "The reply was stopped.";
                    case "interrupted" ->
                        "The connection broke, but the work goes on. " + again + " --follow` shows it.";
                    default -> error;
                });
        if (terminal != null) {
            for (JsonNode card : outcome.approvals()) {
                Approval approval = Json.convert(card, Approval.class);
                approval.showOn(terminal);
                terminal.say(approval.howToDecide());
            }
            outcome.files()
                    .forEach(file -> terminal.warn("A file was written. `steward files "
                            + file.path("id").asString() + "` saves it: "
                            + file.path("name").asString()));
            outcome.questions()
                    .forEach(card -> Json.convert(card, Question.class).showOn(terminal));
            terminal.warn(
                    switch (status) {
                        case "completed" -> "To go on: " + again + " TEXT`, or `steward ask -c TEXT`.";
                        case "waiting" ->
                            "Waiting on " + metadata.path("waitingOn").asString("") + ". Afterwards, " + again
                                    + " --follow` shows the rest.";
                        case "idle" -> "Nothing new has been said in this chat.";
                        default -> String.valueOf(outcome.error());
                    });
        }
        return outcome;
    }

    /** Only a tool can have written one, and only a turn that has ended has written them all. */
    private List<JsonNode> written(Api api) {
        return usedTools && metadata.path("status").asString("").equals("completed")
                ? api.all(Api.path("/files?run_id=%s", metadata.path("runId").asString()))
                : List.of();
    }

    private static List<JsonNode> pending(Api api, String list, Set<String> ids) {
        return ids.isEmpty()
                ? List.of()
                : api.all(list + "?status=pending").stream()
                        .filter(card -> ids.contains(card.path("id").asString()))
                        .toList();
    }

    /** Half a character is kept back, as it could be half of one that must be spelled out. */
    private void print(StringBuilder words) {
        int end = words.length()
                - (!words.isEmpty() && Character.isHighSurrogate(words.charAt(words.length() - 1)) ? 1 : 0);
        if (terminal != null) {
            terminal.stream(words.substring(printed, end));
        }
        printed = end;
    }

    private void endText(boolean retracted) {
        if (terminal != null && printed > 0) {
            terminal.say("");
        }
        printed = 0;
        if (retracted) {
            text.setLength(0);
            note("the model broke off there, and starts again");
        }
    }

    private void note(String line) {
        if (terminal != null) {
            terminal.warn("· " + Terminal.oneLine(line));
        }
    }
}
