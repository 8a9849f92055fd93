package steward.testkit.models;

import com.sun.net.httpserver.Headers;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import steward.testkit.models.Conversation.Assistant;
import steward.testkit.models.Conversation.Call;
import steward.testkit.models.Conversation.Entry;
import steward.testkit.models.Conversation.ToolResult;
import steward.testkit.models.Conversation.User;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Ollama's own chat API, as older servers speak it: calls have neither an id nor an index. */
final class OllamaDialect extends Dialect {
    private static final int DEFAULT_CONTEXT = 4096;

    @Override
    boolean serves(URI path) {
        return path.getPath().equals("/api/chat");
    }

    @Override
    boolean admits(Headers headers, String key) {
        return true;
    }

    @Override
    Conversation read(URI path, JsonNode body) {
        var system = new StringBuilder();
        var entries = new ArrayList<Entry>();
        for (JsonNode message : body.path("messages")) {
            String content = text(message, "content");
            switch (text(message, "role")) {
                case "system" -> system.append(content);
                case "tool" -> entries.add(new ToolResult(text(message, "tool_name"), content));
                case "assistant" ->
                    entries.add(new Assistant(
                            content,
                            message.path("tool_calls")
                                    .valueStream()
                                    .map(OllamaDialect::call)
                                    .toList(),
                            List.of()));
                default -> entries.add(new User(content));
            }
        }
        requirePairs(entries);
        var asked = new Conversation(
                text(body, "model"),
                system.toString(),
                body.path("tools")
                        .valueStream()
                        .map(tool -> text(tool.path("function"), "name"))
                        .toList(),
                entries,
                body.at("/options/num_predict").asInt(Integer.MAX_VALUE),
                body);
        if (asked.tokens() > body.at("/options/num_ctx").asInt(DEFAULT_CONTEXT)) {
            if (!body.path("truncate").asBoolean(true)) {
                throw new Rejected(new Fault.TooLong());
            }
            // As the real server does, and without a word.
            entries.subList(0, entries.size() - 1).clear();
        }
        return asked;
    }

    private static Call call(JsonNode call) {
        JsonNode function = call.path("function");
        require(function.path("arguments").isObject(), "cannot unmarshal a call's arguments into an object");
        return new Call(
                text(function, "name"),
                text(function, "name"),
                function.path("arguments").toString());
    }

    @Override
    List<String> stream(Conversation asked, Answer answer) {
        var lines = new ArrayList<ObjectNode>();
        lines.add(line("", List.of()));
        halves(answer.text).forEach(half -> lines.add(line(half, List.of())));
        answer.calls.forEach(call -> lines.add(line("", List.of(call))));
        lines.add(done(line("", List.of()), asked, answer));
        return lines.stream().map(line -> line + "\n").toList();
    }

    @Override
    JsonNode whole(Conversation asked, Answer answer) {
        return done(line(answer.text, answer.calls), asked, answer);
    }

    private static ObjectNode line(String content, List<Call> calls) {
        ObjectNode message = object().put("role", "assistant").put("content", content);
        calls.forEach(call -> message.withArrayProperty("tool_calls")
                .addObject()
                .putObject("function")
                .put("name", call.name())
                .set("arguments", JSON.readTree(call.arguments())));
        return object().put("done", false).set("message", message);
    }

    private static ObjectNode done(ObjectNode line, Conversation asked, Answer answer) {
        line.put("done", true).put("done_reason", answer.stop == Answer.Stop.OUTPUT_CAP ? "length" : "stop");
        Answer.Tokens tokens = answer.tokensFor(asked);
        return answer.delivery == Answer.Delivery.NO_USAGE
                ? line
                : line.put("prompt_eval_count", tokens.input()).put("eval_count", tokens.output());
    }

    @Override
    String contentType() {
        return "application/x-ndjson";
    }

    @Override
    String keepAlive() {
        return line("", List.of()) + "\n";
    }

    @Override
    String errorInStream() {
        return error("the model runner has unexpectedly stopped") + "\n";
    }

    @Override
    Fault.Http refuse(Fault fault) {
        return switch (fault) {
            case Fault.RateLimited limit -> new Fault.Http(429, retryAfter(limit), error("too many requests"));
            case Fault.Overloaded _ -> new Fault.Http(503, error("server busy, please try again"));
            case Fault.QuotaSpent _ -> new Fault.Http(402, error("usage limit reached"));
            case Fault.BadKey _ -> new Fault.Http(401, error("unauthorized"));
            case Fault.TooLong _ -> new Fault.Http(400, error("the input length exceeds the context length"));
            case Fault.NoSuchModel _ -> new Fault.Http(404, error("model not found, try pulling it first"));
            case Fault.Invalid(String message) -> new Fault.Http(400, error(message));
            case Fault.Http exact -> exact;
        };
    }

    private static String error(String message) {
        return object().put("error", message).toString();
    }
}
