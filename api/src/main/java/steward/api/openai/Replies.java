package steward.api.openai;

import org.jspecify.annotations.Nullable;
import steward.dispatch.Json;
import steward.features.chat.Turn;
import steward.features.chat.TurnEvent;
import tools.jackson.databind.node.ObjectNode;

/** The objects of one completion, whole or in chunks. */
record Replies(Turn turn, String model) {
    ObjectNode whole(String text, TurnEvent.@Nullable Used used) {
        ObjectNode completion = envelope("chat.completion");
        choice(completion, "stop").putObject("message").put("role", "assistant").put("content", text);
        return used == null ? completion : withUsage(completion, used);
    }

    ObjectNode chunk(ObjectNode delta, @Nullable String finishReason) {
        ObjectNode chunk = envelope("chat.completion.chunk");
        choice(chunk, finishReason).set("delta", delta);
        return chunk;
    }

    ObjectNode usageChunk(TurnEvent.Used used) {
        return withUsage(envelope("chat.completion.chunk"), used);
    }

    private ObjectNode envelope(String object) {
        ObjectNode envelope = Json.object()
                .put("id", "chatcmpl-" + turn.runId())
                .put("object", object)
                .put("created", turn.reply().createdAt().getEpochSecond())
                .put("model", model);
        envelope.putArray("choices");
        return envelope;
    }

    private static ObjectNode choice(ObjectNode envelope, @Nullable String finishReason) {
        return envelope.withArrayProperty("choices").addObject().put("index", 0).put("finish_reason", finishReason);
    }

    private static ObjectNode withUsage(ObjectNode envelope, TurnEvent.Used used) {
        envelope.putObject("usage")
                .put("prompt_tokens", used.inputTokens())
                .put("completion_tokens", used.outputTokens())
                .put("total_tokens", used.inputTokens() + used.outputTokens());
        return envelope;
    }
}
