package steward.testkit.models;

import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.Headers;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import steward.testkit.models.Conversation.Assistant;
import steward.testkit.models.Conversation.Call;
import steward.testkit.models.Conversation.Entry;
import steward.testkit.models.Conversation.ToolResult;
import steward.testkit.models.Conversation.User;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The Messages API. A signed reply has three thinking blocks, each bound to everything before it. */
final class AnthropicDialect extends Dialect {
    private static final Pattern NAME = Pattern.compile("[\\w-]{1,64}");
    private static final String NOT_BOUND =
            "Invalid `signature` in `thinking` block. The block is bound to a different conversation.";

    @Override
    boolean serves(URI path) {
        return path.getPath().endsWith("/v1/messages");
    }

    @Override
    boolean admits(Headers headers, String key) {
        return key.equals(headers.getFirst("x-api-key")) && headers.containsKey("anthropic-version");
    }

    @Override
    Conversation read(URI path, JsonNode body) {
        require(body.path("max_tokens").asInt(0) > 0, "max_tokens: Field required");
        require(Stream.of("temperature", "top_p", "top_k").noneMatch(body::has), "Sampling is not supported.");
        require(body.findValues("cache_control").size() <= 4, "At most 4 blocks may have cache_control.");
        body.path("tools")
                .forEach(tool -> require(
                        text(tool.path("input_schema"), "type").equals("object"),
                        "input_schema.type must be 'object'."));
        String system =
                body.path("system").valueStream().map(AnthropicDialect::textOf).collect(joining());
        List<String> tools = body.path("tools")
                .valueStream()
                .map(tool -> checked(tool, "name"))
                .toList();
        var entries = new ArrayList<Entry>();
        var ids = new HashSet<String>();
        boolean afterReply = false;
        for (JsonNode message : body.path("messages")) {
            require(!message.path("content").isEmpty(), "All messages must have non-empty content.");
            boolean reply = text(message, "role").equals("assistant");
            if (reply) {
                entries.add(assistant(message.path("content"), prefix(system, tools, entries), ids));
            } else {
                for (JsonNode block : message.path("content")) {
                    if (text(block, "type").equals("image")) {
                        require(
                                text(block.path("source"), "type").equals("base64"),
                                "image.source.type: Field required");
                        continue;
                    }
                    boolean result = text(block, "type").equals("tool_result");
                    require(!result || afterReply, "Every tool_result belongs in the message after its tool_use.");
                    entries.add(
                            result
                                    ? new ToolResult(text(block, "tool_use_id"), text(block, "content"))
                                    : new User(textOf(block)));
                }
            }
            afterReply = reply;
        }
        requirePairs(entries);
        return new Conversation(
                text(body, "model"),
                system,
                tools,
                entries,
                body.path("max_tokens").asInt(),
                body);
    }

    private Assistant assistant(JsonNode blocks, String prefix, Set<String> ids) {
        var text = new StringBuilder();
        var calls = new ArrayList<Call>();
        var thinking = new ArrayList<JsonNode>();
        for (JsonNode block : blocks) {
            switch (text(block, "type")) {
                case "text" -> text.append(textOf(block));
                case "tool_use" -> {
                    require(block.path("input").isObject(), "tool_use.input: Input should be a valid dictionary");
                    require(ids.add(checked(block, "id")), "tool_use ids must be unique");
                    calls.add(new Call(
                            text(block, "id"),
                            checked(block, "name"),
                            block.path("input").toString()));
                }
                default -> {
                    require(text.isEmpty() && calls.isEmpty(), "`thinking` blocks cannot be modified or moved.");
                    thinking.add(block);
                }
            }
        }
        require(thinking.isEmpty() || thinking.equals(thinking(prefix)), NOT_BOUND);
        return new Assistant(
                text.toString(),
                calls,
                thinking.stream().map(JsonNode::toString).toList());
    }

    private static String textOf(JsonNode block) {
        require(!text(block, "text").isBlank(), "Text content blocks must contain non-whitespace text.");
        return text(block, "text");
    }

    private static String checked(JsonNode holder, String field) {
        require(NAME.matcher(text(holder, field)).matches(), field + ": String should match pattern");
        return text(holder, field);
    }

    private static String prefix(String system, List<String> tools, List<Entry> before) {
        return system + tools + before;
    }

    private List<ObjectNode> thinking(String prefix) {
        return List.of(
                typed("thinking").put("thinking", "Let me think.").put("signature", sign(prefix + 1)),
                typed("redacted_thinking").put("data", sign(prefix + 2)),
                typed("thinking").put("thinking", "").put("signature", sign(prefix + 3)));
    }

    /** Here a call's input is still the text that the model wrote. */
    private List<ObjectNode> blocks(Conversation asked, Answer answer) {
        var blocks = new ArrayList<ObjectNode>();
        if (answer.signed) {
            blocks.addAll(thinking(prefix(asked.system(), asked.tools(), asked.entries())));
        }
        if (!answer.text.isEmpty()) {
            blocks.add(typed("text").put("text", answer.text));
        }
        answer.calls.forEach(call -> blocks.add(typed("tool_use")
                .put("id", newId("toolu_"))
                .put("name", call.name())
                .put("input", call.arguments())));
        return blocks;
    }

    @Override
    List<String> stream(Conversation asked, Answer answer) {
        boolean counted = answer.delivery != Answer.Delivery.NO_USAGE;
        ObjectNode usage = usage(counted ? answer.tokensFor(asked) : new Answer.Tokens(0, 0, 0, 0, 0));
        var events = new ArrayList<ObjectNode>();
        events.add(typed("message_start")
                .set(
                        "message",
                        object().put("id", "msg_1")
                                .set("usage", usage.deepCopy().put("output_tokens", 1))));
        events.add(typed("ping"));
        List<ObjectNode> blocks = blocks(asked, answer);
        for (int index = 0; index < blocks.size(); index++) {
            ObjectNode block = blocks.get(index);
            var deltas = new ArrayList<ObjectNode>();
            for (String field : List.of("text", "thinking")) {
                halves(text(block, field))
                        .forEach(half -> deltas.add(typed(field + "_delta").put(field, half)));
                if (block.has(field)) {
                    block.put(field, "");
                }
            }
            if (block.has("signature")) {
                deltas.add(typed("signature_delta").set("signature", block.remove("signature")));
            }
            if (block.has("input")) {
                halves(text(block, "input"))
                        .forEach(half -> deltas.add(typed("input_json_delta").put("partial_json", half)));
                block.putObject("input");
            }
            events.add(typed("content_block_start").put("index", index).set("content_block", block));
            for (ObjectNode delta : deltas) {
                events.add(typed("content_block_delta").put("index", index).set("delta", delta));
            }
            events.add(typed("content_block_stop").put("index", index));
        }
        events.add(typed("message_delta")
                .set("delta", object().put("stop_reason", stopReason(answer)))
                .set("usage", usage.retain("output_tokens")));
        events.add(typed("message_stop"));
        return events.stream()
                .map(event -> "event: " + text(event, "type") + "\ndata: " + event + "\n\n")
                .toList();
    }

    @Override
    JsonNode whole(Conversation asked, Answer answer) {
        ObjectNode message = typed("message").put("stop_reason", stopReason(answer));
        for (ObjectNode block : blocks(asked, answer)) {
            message.withArrayProperty("content")
                    .add(block.has("input") ? block.set("input", JSON.readTree(text(block, "input"))) : block);
        }
        return message.set("usage", usage(answer.tokensFor(asked)));
    }

    private static String stopReason(Answer answer) {
        return switch (answer.stop) {
            case DONE -> answer.calls.isEmpty() ? "end_turn" : "tool_use";
            case OUTPUT_CAP -> "max_tokens";
            case DECLINED -> "refusal";
            case MALFORMED_CALL -> "schema_enforcement_failed";
        };
    }

    private static ObjectNode usage(Answer.Tokens tokens) {
        return object().put("input_tokens", tokens.input() - tokens.cacheRead() - tokens.cacheWrite())
                .put("cache_read_input_tokens", tokens.cacheRead())
                .put("cache_creation_input_tokens", tokens.cacheWrite())
                .put("output_tokens", tokens.output());
    }

    @Override
    String errorInStream() {
        return "event: error\n" + super.errorInStream();
    }

    @Override
    Fault.Http refuse(Fault fault) {
        return switch (fault) {
            case Fault.RateLimited limit ->
                new Fault.Http(429, retryAfter(limit), error("rate_limit_error", "Slow down."));
            case Fault.Overloaded _ -> new Fault.Http(529, error("overloaded_error", "Overloaded"));
            case Fault.QuotaSpent _ -> new Fault.Http(402, error("billing_error", "There is a problem with billing."));
            case Fault.BadKey(String key) -> new Fault.Http(401, error("authentication_error", "invalid key " + key));
            case Fault.TooLong _ -> refuse(new Fault.Invalid("prompt is too long"));
            case Fault.NoSuchModel _ -> new Fault.Http(404, error("not_found_error", "model"));
            case Fault.Invalid(String message) -> new Fault.Http(400, error("invalid_request_error", message));
            case Fault.Http exact -> exact;
        };
    }

    private static String error(String type, String message) {
        return typed("error").set("error", typed(type).put("message", message)).toString();
    }

    private static ObjectNode typed(String type) {
        return object().put("type", type);
    }
}
