package steward.testkit.models;

import com.sun.net.httpserver.Headers;
import java.net.URI;
import java.time.Duration;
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
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Gemini 3: calls have no ids, and the first of each reply has a signature that must come back. */
final class GeminiDialect extends Dialect {
    private static final Pattern PATH = Pattern.compile("/v1beta/models/(.+):streamGenerateContent\\?alt=sse");
    private static final Pattern NAME = Pattern.compile("[a-zA-Z_][\\w.:-]{0,127}");
    private static final String SIGNATURE = "thoughtSignature";
    private static final String FOREIGN = "skip_thought_signature_validator";

    @Override
    boolean serves(URI path) {
        return PATH.matcher(path.toString()).matches();
    }

    @Override
    boolean admits(Headers headers, String key) {
        return key.equals(headers.getFirst("x-goog-api-key"));
    }

    @Override
    Conversation read(URI path, JsonNode body) {
        var entries = new ArrayList<Entry>();
        boolean afterReply = false;
        for (JsonNode content : body.path("contents")) {
            require(!content.path("parts").isEmpty(), "contents.parts must not be empty.");
            boolean reply = text(content, "role").equals("model");
            if (reply) {
                entries.add(assistant(content.path("parts")));
            } else {
                for (JsonNode part : content.path("parts")) {
                    if (part.has("inlineData")) {
                        continue;
                    }
                    JsonNode result = part.path("functionResponse");
                    if (result.isMissingNode()) {
                        entries.add(new User(text(part, "text")));
                    } else {
                        require(afterReply, "The function responses must be one turn, right after the calls.");
                        require(result.path("response").isObject(), "function_response.response must be an object.");
                        entries.add(new ToolResult(id(result), text(result.path("response"), "response")));
                    }
                }
            }
            afterReply = reply;
        }
        requirePairs(entries);
        var asked = new Conversation(
                PATH.matcher(path.toString()).replaceFirst("$1"),
                body.at("/systemInstruction/parts/0/text").asString(""),
                body.at("/tools/0/functionDeclarations")
                        .valueStream()
                        .map(GeminiDialect::name)
                        .toList(),
                entries,
                body.at("/generationConfig/maxOutputTokens").asInt(Integer.MAX_VALUE),
                body);
        require(
                asked.currentTurn().stream()
                        .allMatch(step ->
                                step.calls().isEmpty() || !step.signatures().isEmpty()),
                "Function call is missing a thought_signature in functionCall parts.");
        return asked;
    }

    private Assistant assistant(JsonNode parts) {
        var text = new StringBuilder();
        var calls = new ArrayList<Call>();
        var signatures = new ArrayList<String>();
        for (JsonNode part : parts) {
            JsonNode call = part.path("functionCall");
            if (part.has(SIGNATURE)) {
                String signature = text(part, SIGNATURE);
                require(
                        calls.isEmpty()
                                && Set.of(FOREIGN, sign(text(call, "name"))).contains(signature),
                        "Corrupted thought signature.");
                signatures.add(signature);
            }
            if (call.isMissingNode()) {
                text.append(text(part, "text"));
            } else {
                require(call.path("args").isObject(), "function_call.args must be an object.");
                calls.add(new Call(id(call), name(call), call.path("args").toString()));
            }
        }
        return new Assistant(text.toString(), calls, signatures);
    }

    private static String id(JsonNode holder) {
        return holder.path("id").asString(name(holder));
    }

    private static String name(JsonNode holder) {
        require(NAME.matcher(text(holder, "name")).matches(), "Invalid function name.");
        return text(holder, "name");
    }

    @Override
    List<String> stream(Conversation asked, Answer answer) {
        var chunks = new ArrayList<ObjectNode>();
        parts(answer).forEach(part -> chunks.add(candidate(List.of(part), null)));
        chunks.add(ending(List.of(object().put("text", "")), asked, answer));
        return chunks.stream().map(chunk -> "data: " + chunk + "\r\n\r\n").toList();
    }

    @Override
    JsonNode whole(Conversation asked, Answer answer) {
        return ending(parts(answer), asked, answer);
    }

    private List<ObjectNode> parts(Answer answer) {
        var parts = new ArrayList<ObjectNode>();
        halves(answer.text).forEach(half -> parts.add(object().put("text", half)));
        for (int index = 0; index < answer.calls.size(); index++) {
            Call call = answer.calls.get(index);
            ObjectNode part = object();
            part.putObject("functionCall").put("name", call.name()).set("args", JSON.readTree(call.arguments()));
            parts.add(index == 0 ? part.put(SIGNATURE, sign(call.name())) : part);
        }
        if (answer.calls.isEmpty()) {
            ObjectNode empty = object().put("text", "");
            parts.add(answer.signed ? empty.put(SIGNATURE, sign("")) : empty);
        }
        return parts;
    }

    private static ObjectNode ending(List<ObjectNode> parts, Conversation asked, Answer answer) {
        ObjectNode reply = candidate(
                parts,
                switch (answer.stop) {
                    case DONE -> "STOP";
                    case OUTPUT_CAP -> "MAX_TOKENS";
                    case DECLINED -> "PROHIBITED_CONTENT";
                    case MALFORMED_CALL -> "MALFORMED_FUNCTION_CALL";
                });
        Answer.Tokens tokens = answer.tokensFor(asked);
        if (answer.delivery != Answer.Delivery.NO_USAGE) {
            reply.putObject("usageMetadata")
                    .put("promptTokenCount", tokens.input())
                    .put("cachedContentTokenCount", tokens.cacheRead())
                    .put("candidatesTokenCount", tokens.output() - tokens.reasoning())
                    .put("thoughtsTokenCount", tokens.reasoning());
        }
        return reply;
    }

    private static ObjectNode candidate(List<ObjectNode> parts, @Nullable String finishReason) {
        ObjectNode candidate = finishReason == null ? object() : object().put("finishReason", finishReason);
        candidate.putObject("content").put("role", "model").putArray("parts").addAll(parts);
        return object().set("candidates", JSON.createArrayNode().add(candidate));
    }

    @Override
    Fault.Http refuse(Fault fault) {
        return switch (fault) {
            case Fault.RateLimited(Duration wait) -> exhausted("GenerateRequestsPerMinute", wait);
            case Fault.QuotaSpent _ -> exhausted("GenerateRequestsPerDayPerProject", Duration.ofSeconds(2));
            case Fault.Overloaded _ -> error(503, "UNAVAILABLE", "The model is overloaded.");
            case Fault.BadKey(String key) ->
                error(400, "INVALID_ARGUMENT", "API key not valid: " + key, object().put("reason", "API_KEY_INVALID"));
            case Fault.TooLong _ ->
                refuse(new Fault.Invalid(
                        "The input token count (9) exceeds the maximum number of tokens allowed (8)."));
            case Fault.NoSuchModel _ -> error(404, "NOT_FOUND", "The model is not found.");
            case Fault.Invalid(String message) -> error(400, "INVALID_ARGUMENT", message);
            case Fault.Http exact -> exact;
        };
    }

    private static Fault.Http exhausted(String quota, Duration wait) {
        ObjectNode failure = object().put("@type", "type.googleapis.com/google.rpc.QuotaFailure");
        failure.putArray("violations").addObject().put("quotaId", quota);
        ObjectNode retry = object().put("@type", "type.googleapis.com/google.rpc.RetryInfo")
                .put("retryDelay", wait.toMillis() / 1000.0 + "s");
        return error(429, "RESOURCE_EXHAUSTED", "You exceeded your current quota, check your billing.", failure, retry);
    }

    private static Fault.Http error(int code, String status, String message, JsonNode... details) {
        ObjectNode error = object().put("code", code).put("status", status).put("message", message);
        error.putArray("details").addAll(List.of(details));
        return new Fault.Http(code, object().set("error", error).toString());
    }
}
