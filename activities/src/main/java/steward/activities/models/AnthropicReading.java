package steward.activities.models;

import static java.util.Objects.requireNonNull;

import dev.langchain4j.http.client.sse.ServerSentEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import steward.dispatch.Json;
import steward.domain.model.Usage;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Keeps a reply's blocks apart and in order, which its thinking is valid only with. */
final class AnthropicReading extends Wire.Reading {
    private final Map<Integer, ObjectNode> blocks = new TreeMap<>();
    private final ObjectNode counts = Json.object();
    private String reason = "";

    @Override
    boolean see(ObjectNode event) {
        int index = event.path("index").asInt(0);
        switch (event.path("type").asString("")) {
            case "message_start" -> count(event.path("message").path("usage"));
            case "content_block_start" -> {
                var block = (ObjectNode) event.path("content_block");
                blocks.put(index, AnthropicWire.isCall(block) ? block.retain("type") : block);
            }
            case "content_block_delta" -> {
                ObjectNode block = requireNonNull(blocks.get(index));
                for (String field : List.of("text", "thinking", "signature")) {
                    if (event.path("delta").has(field)) {
                        block.put(
                                field,
                                block.path(field).asString("")
                                        + event.path("delta").path(field).asString());
                    }
                }
            }
            case "message_delta" -> {
                reason = event.path("delta").path("stop_reason").asString(reason);
                count(event.path("usage"));
            }
            case "message_stop" -> finish();
            default -> {}
        }
        return false;
    }

    /** Counts are cumulative, and a later event may leave some out. */
    private void count(JsonNode reported) {
        reported.properties().stream()
                .filter(field -> field.getValue().isNumber())
                .forEach(field -> counts.set(field.getKey(), field.getValue()));
    }

    private void finish() {
        stop = switch (reason) {
            case "max_tokens", "pause_turn" -> Wire.Stop.OUTPUT_CAP;
            case "model_context_window_exceeded" -> Wire.Stop.WINDOW_FULL;
            case "refusal" -> Wire.Stop.DECLINED;
            case "schema_enforcement_failed" -> Wire.Stop.GARBLED;
            default -> Wire.Stop.DONE;
        };
        long read = counts.path("cache_read_input_tokens").asLong(0);
        long written = counts.path("cache_creation_input_tokens").asLong(0);
        long input = counts.path("input_tokens").asLong(0) + read + written;
        usage = input == 0
                ? null
                : new Usage(input, read, written, counts.path("output_tokens").asLong(0));
    }

    @Override
    JsonNode signed() {
        ArrayNode kept = Wire.JSON.createArrayNode();
        if (blocks.values().stream().anyMatch(block -> block.has("signature") || block.has("data"))) {
            blocks.values().stream()
                    .filter(block ->
                            !block.has("text") || !block.path("text").asString().isBlank())
                    .forEach(kept::add);
        }
        return kept;
    }

    @Override
    List<ServerSentEvent> asEvents(ObjectNode whole) {
        if (!whole.has("content")) {
            return super.asEvents(whole);
        }
        var events = new ArrayList<ServerSentEvent>();
        for (int index = 0; index < whole.path("content").size(); index++) {
            JsonNode block = whole.path("content").get(index);
            events.add(event(
                    "content_block_start", Json.object().put("index", index).set("content_block", block)));
            if (AnthropicWire.isCall(block)) {
                JsonNode input =
                        Json.object().put("partial_json", block.path("input").toString());
                events.add(event(
                        "content_block_delta", Json.object().put("index", index).set("delta", input)));
            }
            events.add(event("content_block_stop", Json.object().put("index", index)));
        }
        ObjectNode ending = whole.deepCopy().retain("usage").set("delta", whole.retain("stop_reason"));
        events.add(event("message_delta", ending));
        events.add(event("message_stop", Json.object()));
        return events;
    }

    private static ServerSentEvent event(String type, ObjectNode fields) {
        return new ServerSentEvent(type, fields.put("type", type).toString());
    }
}
