package steward.testkit.models;

import com.sun.net.httpserver.Headers;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import steward.testkit.models.Conversation.Assistant;
import steward.testkit.models.Conversation.Call;
import steward.testkit.models.Conversation.Entry;
import steward.testkit.models.Conversation.ToolResult;
import steward.testkit.models.Conversation.User;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Chat completions. A signed reply carries what gateways add: {@code reasoning_details} and {@code extra_content}. */
final class OpenAiDialect extends Dialect {
    private static final Pattern NAME = Pattern.compile("[\\w-]{1,64}");
    private static final Pattern REASONS = Pattern.compile("o\\d.*|gpt-[5-9].*");
    private static final Pattern NO_REASONING_WITH_TOOLS = Pattern.compile("gpt-(5\\.[4-9]|[6-9]).*");
    private static final String FOREIGN = "skip_thought_signature_validator";
    private static final String THOUGHT = "Let me think.";

    private final String signedId = newId("call_");

    @Override
    boolean serves(URI path) {
        return path.getPath().equals("/v1/chat/completions");
    }

    @Override
    boolean admits(Headers headers, String key) {
        return ("Bearer " + key).equals(headers.getFirst("Authorization"));
    }

    @Override
    Conversation read(URI path, JsonNode body) {
        String model = text(body, "model");
        List<String> tools =
                body.path("tools").valueStream().map(OpenAiDialect::name).toList();
        require(!body.has("tools") || (!tools.isEmpty() && tools.size() <= 128), "'tools' must hold 1 to 128 items.");
        require(
                !(REASONS.matcher(model).matches() && body.has("max_tokens")),
                "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.");
        require(
                !NO_REASONING_WITH_TOOLS.matcher(model).matches()
                        || tools.isEmpty()
                        || text(body, "reasoning_effort").equals("none"),
                "Function tools with reasoning_effort are not supported for this model in /v1/chat/completions.");
        var system = new StringBuilder();
        var entries = new ArrayList<Entry>();
        for (JsonNode message : body.path("messages")) {
            String content = message.path("content").isArray()
                    ? text(message.at("/content/0"), "text")
                    : text(message, "content");
            switch (text(message, "role")) {
                case "system", "developer" -> system.append(content);
                case "user" -> entries.add(new User(content));
                case "tool" -> entries.add(new ToolResult(text(message, "tool_call_id"), content));
                case "assistant" -> entries.add(assistant(message));
                default -> require(false, "Unknown role.");
            }
        }
        requirePairs(entries);
        int cap =
                body.path("max_completion_tokens").asInt(body.path("max_tokens").asInt(Integer.MAX_VALUE));
        var asked = new Conversation(model, system.toString(), tools, entries, cap, body);
        require(
                asked.currentTurn().stream().noneMatch(this::lostItsSignature),
                "A call is missing its thought signature.");
        return asked;
    }

    private boolean lostItsSignature(Assistant reply) {
        return reply.signatures().isEmpty()
                && reply.calls().stream().anyMatch(call -> call.id().startsWith(signedId));
    }

    private Assistant assistant(JsonNode message) {
        var calls = new ArrayList<Call>();
        var signatures = new ArrayList<String>();
        for (JsonNode call : message.path("tool_calls")) {
            String id = text(call, "id");
            require(!id.isEmpty() && id.length() <= 40, "Invalid 'tool_calls[0].id': string too long or empty.");
            String arguments = text(call.path("function"), "arguments");
            require(isObject(arguments), "The arguments of a call in the history are not a JSON object.");
            calls.add(new Call(id, name(call), arguments));
            if (call.has("extra_content")) {
                String signature =
                        call.at("/extra_content/google/thought_signature").asString("");
                require(Set.of(sign(id), FOREIGN).contains(signature), "Invalid thought signature.");
                signatures.add(signature);
            }
        }
        if (message.has("reasoning_details")) {
            require(
                    message.get("reasoning_details").equals(details(THOUGHT, sign(THOUGHT))),
                    "Invalid signature in reasoning_details.");
            signatures.add(sign(THOUGHT));
        }
        require(!calls.isEmpty() || !text(message, "content").isEmpty(), "An assistant message must not be empty.");
        return new Assistant(text(message, "content"), calls, signatures);
    }

    private static String name(JsonNode holder) {
        String name = text(holder.path("function"), "name");
        require(NAME.matcher(name).matches(), "A function's name does not match the pattern.");
        return name;
    }

    private static boolean isObject(String json) {
        try {
            return JSON.readTree(json).isObject();
        } catch (JacksonException _) {
            return false;
        }
    }

    @Override
    List<String> stream(Conversation asked, Answer answer) {
        var deltas = new ArrayList<ObjectNode>();
        deltas.add(object().put("role", "assistant"));
        if (answer.signed) {
            halves(THOUGHT).forEach(half -> deltas.add(object().set("reasoning_details", details(half, null))));
            deltas.add(object().set("reasoning_details", details("", sign(THOUGHT))));
        }
        halves(answer.text).forEach(half -> deltas.add(object().put("content", half)));
        for (int index = 0; index < answer.calls.size(); index++) {
            Call call = answer.calls.get(index);
            ObjectNode opening = call(call.name(), "", answer.signed).put("index", index);
            deltas.add(object().set("tool_calls", JSON.createArrayNode().add(opening)));
            for (String half : halves(call.arguments())) {
                // Some servers repeat the id in every piece.
                ObjectNode piece = object().put("index", index).put("id", text(opening, "id"));
                piece.putObject("function").put("arguments", half);
                deltas.add(object().set("tool_calls", JSON.createArrayNode().add(piece)));
            }
        }
        var chunks = new ArrayList<Object>();
        deltas.forEach(delta -> chunks.add(choice("delta", delta, null)));
        chunks.add(choice("delta", object(), finishReason(answer)));
        if (answer.delivery != Answer.Delivery.NO_USAGE
                && asked.body().at("/stream_options/include_usage").asBoolean(false)) {
            chunks.add(object().set("choices", JSON.createArrayNode()).set("usage", usage(answer.tokensFor(asked))));
        }
        chunks.add("[DONE]");
        return chunks.stream().map(chunk -> "data: " + chunk + "\n\n").toList();
    }

    @Override
    JsonNode whole(Conversation asked, Answer answer) {
        ObjectNode message = object().put("role", "assistant").put("content", answer.text);
        answer.calls.forEach(call ->
                message.withArrayProperty("tool_calls").add(call(call.name(), call.arguments(), answer.signed)));
        if (answer.signed) {
            message.set("reasoning_details", details(THOUGHT, sign(THOUGHT)));
        }
        return choice("message", message, finishReason(answer)).set("usage", usage(answer.tokensFor(asked)));
    }

    private ObjectNode call(String name, String arguments, boolean signed) {
        String id = newId(signed ? signedId : "call_");
        ObjectNode call = object().put("id", id).put("type", "function");
        call.putObject("function").put("name", name).put("arguments", arguments);
        return signed ? call.set("extra_content", extraContent(id)) : call;
    }

    private JsonNode extraContent(String id) {
        return object().set("google", object().put("thought_signature", sign(id)));
    }

    private static JsonNode details(String text, @Nullable String signature) {
        ObjectNode detail =
                object().put("type", "reasoning.text").put("index", 0).put("text", text);
        return JSON.createArrayNode().add(signature == null ? detail : detail.put("signature", signature));
    }

    private static ObjectNode choice(String field, JsonNode message, @Nullable String finishReason) {
        ObjectNode reply = object().put("id", "chatcmpl-1");
        reply.putArray("choices")
                .addObject()
                .put("index", 0)
                .put("finish_reason", finishReason)
                .set(field, message);
        return reply;
    }

    private static String finishReason(Answer answer) {
        return switch (answer.stop) {
            case DONE -> answer.calls.isEmpty() ? "stop" : "tool_calls";
            case OUTPUT_CAP -> "length";
            case DECLINED -> "content_filter";
            case MALFORMED_CALL -> "error";
        };
    }

    private static JsonNode usage(Answer.Tokens tokens) {
        ObjectNode usage = object().put("prompt_tokens", tokens.input())
                .put("completion_tokens", tokens.output())
                .put("total_tokens", tokens.input() + tokens.output());
        usage.putObject("prompt_tokens_details")
                .put("cached_tokens", tokens.cacheRead())
                .put("cache_write_tokens", tokens.cacheWrite());
        usage.putObject("completion_tokens_details").put("reasoning_tokens", tokens.reasoning());
        return usage;
    }

    @Override
    Fault.Http refuse(Fault fault) {
        return switch (fault) {
            case Fault.RateLimited limit ->
                new Fault.Http(429, retryAfter(limit), error("rate_limit_exceeded", "Rate limit reached."));
            case Fault.Overloaded _ -> new Fault.Http(503, error("server_is_overloaded", "The server is overloaded."));
            case Fault.QuotaSpent _ -> new Fault.Http(429, error("insufficient_quota", "You exceeded your quota."));
            case Fault.BadKey(String key) -> new Fault.Http(401, error("invalid_api_key", "Incorrect API key: " + key));
            case Fault.TooLong _ -> new Fault.Http(400, error("context_length_exceeded", "Reduce the messages."));
            case Fault.NoSuchModel _ -> new Fault.Http(404, error("model_not_found", "The model does not exist."));
            case Fault.Invalid(String message) -> new Fault.Http(400, error("invalid_request_error", message));
            case Fault.Http exact -> exact;
        };
    }

    private static String error(String code, String message) {
        return object().set(
                        "error", object().put("type", code).put("code", code).put("message", message))
                .toString();
    }
}
