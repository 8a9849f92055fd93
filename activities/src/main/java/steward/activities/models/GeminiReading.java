package steward.activities.models;

import static java.util.stream.Collectors.joining;

import java.util.List;
import steward.dispatch.Json;
import steward.domain.model.Usage;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Keeps each signature with the part that it came on. */
final class GeminiReading extends Wire.Reading {
    /** By the position of the call that each came with, or under "text". */
    private final ObjectNode signatures = Json.object();

    private int calls;

    @Override
    boolean see(ObjectNode event) {
        JsonNode counts = event.path("usageMetadata");
        if (counts.path("promptTokenCount").asLong(0) > 0) {
            usage = usage(counts);
        }
        if (event.path("promptFeedback").has("blockReason")) {
            stop = Wire.Stop.DECLINED;
        }
        if (!(event.path("candidates").path(0) instanceof ObjectNode candidate)) {
            return false;
        }
        for (JsonNode part : candidate.path("content").path("parts")) {
            String place = part.has("functionCall") ? String.valueOf(calls++) : "text";
            if (part.has(GeminiWire.SIGNATURE)) {
                signatures.set(place, part.get(GeminiWire.SIGNATURE));
            }
        }
        stop = switch (candidate.path("finishReason").asString("")) {
            case "" -> stop;
            case "STOP" -> Wire.Stop.DONE;
            case "MAX_TOKENS" -> Wire.Stop.OUTPUT_CAP;
            case "SAFETY", "RECITATION", "PROHIBITED_CONTENT", "BLOCKLIST", "SPII", "LANGUAGE" -> Wire.Stop.DECLINED;
            default -> Wire.Stop.GARBLED;
        };
        // langchain4j fails on a reason that is newer than it is.
        candidate.remove("finishReason");
        joinTexts(candidate.path("content").path("parts"));
        return true;
    }

    /** langchain4j would put a blank line between two parts, even in the middle of a word. */
    private static void joinTexts(JsonNode parts) {
        List<JsonNode> texts = parts.valueStream()
                .filter(part -> part.has("text") && !part.path("thought").asBoolean(false))
                .toList();
        if (texts.size() > 1) {
            String text = texts.stream()
                    .map(part -> ((ObjectNode) part).remove("text").asString(""))
                    .collect(joining());
            ((ObjectNode) texts.getFirst()).put("text", text);
        }
    }

    static Usage usage(JsonNode counts) {
        return new Usage(
                counts.path("promptTokenCount").asLong(0),
                counts.path("cachedContentTokenCount").asLong(0),
                0,
                counts.path("candidatesTokenCount").asLong(0)
                        + counts.path("thoughtsTokenCount").asLong(0));
    }

    @Override
    JsonNode signed() {
        return signatures;
    }
}
