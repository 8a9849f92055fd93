package steward.api.openai;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import steward.dispatch.Json;
import steward.domain.Refusal;
import steward.features.chat.Saying;
import steward.features.files.StoredFiles;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What Steward reads of a chat completion request. An agent has its own model and tools, so the client's sampling
 * settings and tools are passed over.
 *
 * @param earlier all that came before the person's last message
 * @param files those of every message, oldest first
 */
record CompletionRequest(
        String model, String text, List<Saying.Line> earlier, List<Sent> files, boolean streams, boolean wantsUsage) {
    private static final int MOST_LINES = 200;

    /**
     * @param part as Steward's own chat takes it
     * @param linesAgo how many messages before the last one it came
     */
    record Sent(JsonNode part, int linesAgo) {}

    static CompletionRequest of(ObjectNode body) {
        if (body.hasNonNull("n") && body.path("n").asInt(0) != 1) {
            throw Refusal.invalid("n", "must be 1, as an agent does its work once.");
        }
        var instructions = new ArrayList<String>();
        var lines = new ArrayList<Saying.Line>();
        var files = new ArrayList<Map.Entry<JsonNode, Integer>>();
        for (JsonNode message : body.path("messages")) {
            var parts = new ArrayList<JsonNode>();
            String words = words(message.path("content"), parts);
            parts.forEach(part -> files.add(Map.entry(part, lines.size())));
            switch (message.path("role").asString("")) {
                case "system", "developer" -> instructions.add(words);
                case "user" -> lines.add(new Saying.Line(true, words));
                case "assistant", "tool", "function" -> lines.add(new Saying.Line(false, words));
                default ->
                    throw Refusal.invalid(
                            "messages", "each needs the role system, developer, user, assistant or tool.");
            }
        }
        if (lines.isEmpty() || !lines.getLast().byPerson()) {
            throw Refusal.invalid(
                    "messages", "must end with one such as {\"role\": \"user\", \"content\": \"Hello\"}.");
        }
        String text = lines.removeLast().text();
        // They are the person's wishes, and no part of the agent's own prompt.
        String wishes = String.join("\n", instructions).strip();
        return new CompletionRequest(
                string(body, "model"),
                wishes.isEmpty()
                        ? text
                        : text + "\n\n[Standing instructions from this person's chat app: " + wishes + "]",
                newest(lines, MOST_LINES),
                newest(files, StoredFiles.MAX_ATTACHED).stream()
                        .map(file -> new Sent(file.getKey(), Math.max(0, lines.size() - file.getValue())))
                        .toList(),
                body.path("stream").asBoolean(false),
                body.at("/stream_options/include_usage").asBoolean(false));
    }

    private static String words(JsonNode content, List<JsonNode> files) {
        if (content.isString() || content.isNull() || content.isMissingNode()) {
            return content.asString("");
        }
        if (!content.isArray()) {
            throw Refusal.invalid("content", "must be text, or a list of parts.");
        }
        var texts = new ArrayList<String>();
        for (JsonNode part : content) {
            String type = part.path("type").asString("");
            JsonNode inner = part.path(type);
            switch (type) {
                case "text", "refusal" -> texts.add(string(part, type));
                case "image_url" ->
                    files.add(file("image", inner.isString() ? inner.stringValue() : string(inner, "url")));
                case "file" -> files.add(file(inner.path("filename").asString(""), string(inner, "file_data")));
                case "input_audio" ->
                    files.add(file(
                            "recording", "data:audio/" + string(inner, "format") + ";base64," + string(inner, "data")));
                default ->
                    throw Refusal.invalid(
                            "content", "a part must be of the type text, image_url, file or input_audio.");
            }
        }
        return String.join("\n\n", texts);
    }

    private static JsonNode file(String name, String url) {
        return Json.object().put("filename", name).put("url", url);
    }

    private static String string(JsonNode object, String field) {
        if (!object.path(field).isString() || object.path(field).stringValue().indexOf('\0') >= 0) {
            throw Refusal.invalid(field, "is required, as text.");
        }
        return object.path(field).stringValue();
    }

    private static <T> List<T> newest(List<T> all, int most) {
        return List.copyOf(all.subList(Math.max(0, all.size() - most), all.size()));
    }
}
