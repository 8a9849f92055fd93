package steward.activities.models;

import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.googleai.GoogleAiGeminiStreamingChatModel;
import java.util.List;
import java.util.regex.Pattern;
import steward.domain.model.Message;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Gemini's own API. It caches prompts unasked. */
final class GeminiWire implements Wire {
    /** Google's stand-in for the signature of a call that another model made. */
    static final String UNSIGNED = "skip_thought_signature_validator";

    static final String SIGNATURE = "thoughtSignature";
    private static final Pattern SIGNS = Pattern.compile("gemini-[3-9].*");
    private static final Pattern OLDER = Pattern.compile("gemini-[12]\\..*");

    static boolean demandsSignatures(String model) {
        return SIGNS.matcher(model).matches();
    }

    @Override
    public StreamingChatModel connect(Route route) {
        return GoogleAiGeminiStreamingChatModel.builder()
                .httpClientBuilder(new Transport())
                .baseUrl(route.baseUrl())
                .apiKey(route.key())
                .modelName(route.model())
                .returnThinking(false)
                .build();
    }

    @Override
    public byte[] mend(ObjectNode body, Prompt prompt) {
        var replies = History.sent(prompt.messages(), Message.Reply.class);
        boolean older = OLDER.matcher(prompt.route().model()).matches();
        for (JsonNode turn : body.path("contents")) {
            if (turn.path("role").asString().equals("model")) {
                sign(turn.path("parts"), prompt.signedIn(replies.next()), !older);
            }
        }
        List<ObjectNode> turns = History.joinTurns(body.path("contents"), "parts");
        body.putArray("contents").addAll(turns);
        if (!prompt.tools().isEmpty()) {
            ArrayNode declarations = body.putArray("tools").addObject().putArray("functionDeclarations");
            prompt.tools().forEach(tool -> declarations.add(History.declare(tool, "parametersJsonSchema")));
        }
        prompt.effort()
                .filter(_ -> !older)
                .ifPresent(effort -> body.withObjectProperty("generationConfig")
                        .putObject("thinkingConfig")
                        .put("thinkingLevel", effort.equals("none") ? "minimal" : effort));
        return JSON.writeValueAsBytes(body);
    }

    private static void sign(JsonNode parts, JsonNode signed, boolean demanded) {
        int call = 0;
        for (JsonNode part : parts) {
            boolean isCall = part.has("functionCall");
            JsonNode signature = signed.path(isCall ? String.valueOf(call++) : "text");
            if (signature.isString()) {
                ((ObjectNode) part).set(SIGNATURE, signature);
            } else if (isCall && call == 1 && demanded) {
                ((ObjectNode) part).put(SIGNATURE, UNSIGNED);
            }
        }
    }

    @Override
    public Reading newReading() {
        return new GeminiReading();
    }
}
