package steward.activities.models;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.model.anthropic.AnthropicStreamingChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import java.util.ArrayDeque;
import java.util.List;
import java.util.stream.Collectors;
import steward.domain.model.Message;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The Messages API, at Anthropic and on Bedrock. */
final class AnthropicWire implements Wire {
    @Override
    public StreamingChatModel connect(Route route) {
        return AnthropicStreamingChatModel.builder()
                .httpClientBuilder(new Transport())
                .baseUrl(route.baseUrl())
                .apiKey(route.key())
                .modelName(route.model())
                .cacheSystemMessages(true)
                .build();
    }

    @Override
    public List<ChatMessage> messages(Prompt prompt) {
        return History.forLangchain(prompt, History.withPortableIds(prompt.messages()));
    }

    @Override
    public byte[] mend(ObjectNode body, Prompt prompt) {
        var replies = History.sent(prompt.messages(), Message.Reply.class);
        for (JsonNode turn : body.path("messages")) {
            if (turn.path("role").asString().equals("assistant")) {
                restoreBlocks((ArrayNode) turn.path("content"), prompt.signedIn(replies.next()));
            }
        }
        List<ObjectNode> turns = History.joinTurns(body.path("messages"), "content");
        body.putArray("messages").addAll(turns);
        // The cache is written at the newest turn and read at the one before, however many blocks lie between.
        turns.reversed().stream()
                .filter(turn -> turn.path("role").asString().equals("user"))
                .limit(2)
                .map(turn -> turn.path("content"))
                .forEach(blocks -> ((ObjectNode) blocks.get(blocks.size() - 1))
                        .putObject("cache_control")
                        .put("type", "ephemeral"));
        prompt.tools().forEach(tool -> body.withArrayProperty("tools").add(History.declare(tool, "input_schema")));
        prompt.effort().filter(effort -> !effort.equals("none")).ifPresent(effort -> {
            body.putObject("thinking").put("type", "adaptive");
            body.putObject("output_config").put("effort", effort.equals("minimal") ? "low" : effort);
        });
        return JSON.writeValueAsBytes(body);
    }

    /** Puts back the reply's blocks in their first order, with each call where its empty block stands. */
    private static void restoreBlocks(ArrayNode content, JsonNode signed) {
        if (signed.isEmpty()) {
            return;
        }
        var calls =
                content.valueStream().filter(AnthropicWire::isCall).collect(Collectors.toCollection(ArrayDeque::new));
        content.removeAll();
        for (JsonNode block : signed) {
            if (!isCall(block)) {
                content.add(block);
            } else if (!calls.isEmpty()) {
                content.add(calls.remove());
            }
        }
        content.addAll(calls);
    }

    static boolean isCall(JsonNode block) {
        return block.path("type").asString("").equals("tool_use");
    }

    @Override
    public Reading newReading() {
        return new AnthropicReading();
    }
}
