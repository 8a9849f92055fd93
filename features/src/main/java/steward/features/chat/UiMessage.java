package steward.features.chat;

import java.util.ArrayList;
import java.util.List;
import steward.dispatch.Json;
import steward.domain.Texts;
import tools.jackson.databind.node.ObjectNode;

/** A message in the form that the AI SDK's {@code useChat} keeps. */
record UiMessage(String id, String role, ObjectNode metadata, List<ObjectNode> parts) {
    static UiMessage empty(ChatMessage message) {
        boolean said = message.kind() == ChatMessage.Kind.SAID;
        ObjectNode metadata = Json.object()
                .put("kind", Texts.word(message.kind()))
                .put("number", message.number())
                .put("createdAt", message.createdAt().toString());
        return new UiMessage(
                said ? message.key() : message.id().toString(),
                said ? "user" : "assistant",
                metadata,
                new ArrayList<>());
    }

    void addText(String text) {
        add("text").put("text", text);
    }

    void dropLastText() {
        parts.reversed().stream()
                .filter(part -> part.path("type").asString().equals("text"))
                .findFirst()
                .ifPresent(parts::remove);
    }

    ObjectNode add(String type) {
        ObjectNode part = Json.object().put("type", type);
        parts.add(part);
        return part;
    }

    /** Does with a chunk of a stored turn what the client would. */
    void apply(ObjectNode chunk) {
        String type = chunk.path("type").asString();
        switch (type) {
            case "start-step" -> add("step-start");
            case "text-start" ->
                add("text").put("state", "done").set("providerMetadata", chunk.get("providerMetadata"));
            case "text-delta" -> parts.getLast().set("text", chunk.get("delta"));
            case "tool-input-available" ->
                add("tool-" + chunk.path("toolName").asString())
                        .put("state", "input-available")
                        .setAll(chunk.retain("toolCallId", "input"));
            case "tool-approval-request" ->
                call(chunk)
                        .put("state", "approval-requested")
                        .putObject("approval")
                        .set("id", chunk.get("approvalId"));
            case "tool-output-available", "tool-output-error" ->
                call(chunk)
                        .put("state", type.substring("tool-".length()))
                        .setAll(chunk.retain("output", "errorText"))
                        .remove("approval");
            case "tool-output-denied" ->
                call(chunk)
                        .put("state", "output-denied")
                        .withObjectProperty("approval")
                        .put("approved", false);
            case "file" -> parts.add(chunk);
            case "message-metadata", "finish" -> metadata.setAll(chunk.withObjectProperty("messageMetadata"));
            case "error" -> metadata.put("status", "failed").set("error", chunk.get("errorText"));
            default -> {
                if (type.startsWith("data-")) {
                    parts.removeIf(part -> part.path("type").equals(chunk.path("type"))
                            && part.path("id").equals(chunk.path("id")));
                    parts.add(chunk);
                }
            }
        }
    }

    private ObjectNode call(ObjectNode chunk) {
        return parts.stream()
                .filter(part -> part.path("toolCallId").equals(chunk.path("toolCallId")))
                .findFirst()
                .orElseThrow();
    }
}
