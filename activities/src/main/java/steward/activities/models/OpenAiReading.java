package steward.activities.models;

import dev.langchain4j.http.client.sse.ServerSentEvent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import steward.dispatch.Json;
import steward.domain.model.Usage;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Keeps the fields that gateways and compatible servers add to a reply and expect back. */
final class OpenAiReading extends Wire.Reading {
    private static final List<String> REASONING = List.of(
            "reasoning",
            "reasoning_content",
            "reasoning_opaque",
            "thinking_blocks",
            "extra_content",
            "provider_specific_fields");
    private static final Set<String> STANDARD = Set.of("index", "id", "type", "function");

    private final ObjectNode message = Json.object();
    private final Map<String, StringBuilder> streamedText = new LinkedHashMap<>();
    private final TreeMap<Integer, ObjectNode> calls = new TreeMap<>();
    private String lastCallId = "";

    @Override
    boolean see(ObjectNode event) {
        JsonNode counts = event.path("usage");
        if (counts.path("prompt_tokens").asLong(0) > 0) {
            long input = counts.path("prompt_tokens").asLong();
            JsonNode details = counts.path("prompt_tokens_details");
            usage = new Usage(
                    input,
                    details.path("cached_tokens").asLong(0),
                    details.path("cache_write_tokens").asLong(0),
                    // Some servers count reasoning only in the total.
                    Math.max(
                            counts.path("completion_tokens").asLong(0),
                            counts.path("total_tokens").asLong(0) - input));
        }
        JsonNode choice = event.path("choices").path(0);
        stop = switch (choice.path("finish_reason").asString("")) {
            case "" -> stop;
            case "length" -> Wire.Stop.OUTPUT_CAP;
            case "content_filter" -> Wire.Stop.DECLINED;
            case "error" -> Wire.Stop.GARBLED;
            default -> Wire.Stop.DONE;
        };
        JsonNode delta = choice.path("delta");
        for (String field : REASONING) {
            JsonNode value = delta.path(field);
            if (value.isString()) {
                streamedText.computeIfAbsent(field, _ -> new StringBuilder()).append(value.asString());
            } else if (!value.isEmpty()) {
                message.set(field, value);
            }
        }
        delta.path("reasoning_details").forEach(this::addDetail);
        delta.path("tool_calls").forEach(this::addExtras);
        return false;
    }

    /** A streamed detail comes in pieces with one index, and its signature last. */
    private void addDetail(JsonNode piece) {
        ArrayNode details = message.withArrayProperty("reasoning_details");
        String field = piece.path("type").asString("").equals("reasoning.summary") ? "summary" : "text";
        if (details.path(details.size() - 1) instanceof ObjectNode open
                && !piece.has("data")
                && open.path("signature").asString("").isEmpty()
                && open.path("type").equals(piece.path("type"))
                && open.path("index").equals(piece.path("index"))) {
            String text = open.path(field).asString("") + piece.path(field).asString("");
            piece.properties().stream()
                    .filter(property -> !property.getValue().isNull())
                    .forEach(property -> open.set(property.getKey(), property.getValue()));
            open.put(field, text);
        } else {
            details.add(piece);
        }
    }

    private void addExtras(JsonNode piece) {
        String id = piece.path("id").asString(lastCallId);
        int index = piece.path("index").asInt(id.equals(lastCallId) ? Math.max(0, calls.size() - 1) : calls.size());
        lastCallId = id;
        ObjectNode extras = calls.computeIfAbsent(index, _ -> Json.object());
        piece.properties().stream()
                .filter(field ->
                        !STANDARD.contains(field.getKey()) && !field.getValue().isNull())
                .forEach(field -> extras.set(field.getKey(), field.getValue()));
    }

    @Override
    JsonNode signed() {
        streamedText.forEach((field, text) -> message.put(field, text.toString()));
        ObjectNode signed = Json.object();
        if (!message.isEmpty()) {
            signed.set("message", message);
        }
        if (!calls.values().stream().allMatch(JsonNode::isEmpty)) {
            signed.putArray("calls").addAll(calls.values());
        }
        return signed;
    }

    @Override
    List<ServerSentEvent> asEvents(ObjectNode whole) {
        if (whole.path("choices").path(0) instanceof ObjectNode choice && choice.has("message")) {
            choice.set("delta", choice.remove("message"));
            choice.put("finish_reason", choice.path("finish_reason").asString("stop"));
            int index = 0;
            for (JsonNode call : choice.path("delta").path("tool_calls")) {
                ((ObjectNode) call).put("index", index++);
            }
        }
        return super.asEvents(whole);
    }
}
