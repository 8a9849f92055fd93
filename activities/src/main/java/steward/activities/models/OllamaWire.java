package steward.activities.models;

import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.ollama.OllamaStreamingChatModel;
import java.util.Map;
import steward.domain.model.Message;
import steward.domain.model.Usage;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Ollama's own API. Left to itself it uses a small window and silently drops what does not fit. */
final class OllamaWire implements Wire {
    @Override
    public StreamingChatModel connect(Route route) {
        return OllamaStreamingChatModel.builder()
                .httpClientBuilder(new Transport())
                .baseUrl(route.baseUrl())
                .customHeaders(route.key().isEmpty() ? Map.of() : Map.of("Authorization", "Bearer " + route.key()))
                .modelName(route.model())
                .truncate(false)
                .build();
    }

    @Override
    public byte[] mend(ObjectNode body, Prompt prompt) {
        var results = History.sent(prompt.messages(), Message.Result.class);
        for (JsonNode message : body.path("messages")) {
            if (message.path("role").asString().equals("tool")) {
                Message.Result result = results.next();
                ((ObjectNode) message)
                        .put("tool_name", History.toolName(result.tool()))
                        .put("tool_call_id", result.callId());
            }
        }
        prompt.tools().forEach(tool -> body.withArrayProperty("tools").add(OpenAiWire.declare(tool)));
        body.withObjectProperty("options").put("num_ctx", prompt.facts().window());
        prompt.effort().ifPresent(effort -> body.put("think", !effort.equals("none")));
        return JSON.writeValueAsBytes(body);
    }

    @Override
    public Reading newReading() {
        return new OllamaReading();
    }

    private static final class OllamaReading extends Reading {
        private int calls;

        @Override
        boolean see(ObjectNode event) {
            if (event.path("done").asBoolean(false)) {
                stop = event.path("done_reason").asString("").equals("length") ? Stop.OUTPUT_CAP : Stop.DONE;
                if (event.has("eval_count")) {
                    usage = new Usage(
                            event.path("prompt_eval_count").asLong(0),
                            0,
                            0,
                            event.path("eval_count").asLong(0));
                }
            }
            // Older servers do not number their calls, and langchain4j would run them together.
            JsonNode made = event.path("message").path("tool_calls");
            made.forEach(call -> ((ObjectNode) call.path("function")).put("index", calls++));
            return !made.isEmpty();
        }

        @Override
        JsonNode signed() {
            return JSON.missingNode();
        }
    }
}
