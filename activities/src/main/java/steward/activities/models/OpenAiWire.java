package steward.activities.models;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Json;
import steward.domain.model.Message;
import steward.domain.model.ToolCall;
import steward.domain.model.ToolSpec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Chat completions, for OpenAI, the gateways and compatible servers. A run sends its whole conversation at every
 * step, so each message is encoded once, and joined to a request that langchain4j drafts without it.
 */
final class OpenAiWire implements Wire {
    private static final List<ChatMessage> PLACEHOLDER = List.of(UserMessage.from("."));
    private static final byte[] TOOLS = ",\"tools\":[".getBytes(UTF_8);
    private static final byte[] MESSAGES = ",\"messages\":[".getBytes(UTF_8);
    private static final byte[] COMMA = {','};
    private static final byte[] END_OF_LIST = {']'};
    private static final byte[] END = {'}'};

    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    private record Encoded(String issuer, byte[] json) {}

    /** By the identity of a message, a tool or a system prompt, for as long as its run holds it. */
    private final Cache<Object, Encoded> encodings =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    @Override
    public StreamingChatModel connect(Route route) {
        return OpenAiStreamingChatModel.builder()
                .httpClientBuilder(new Transport())
                .baseUrl(route.baseUrl())
                .apiKey(route.key().isEmpty() ? null : route.key())
                .modelName(route.model())
                .accumulateToolCallId(false)
                .build();
    }

    @Override
    public List<ChatMessage> messages(Prompt prompt) {
        return PLACEHOLDER;
    }

    @Override
    public byte[] mend(ObjectNode draft, Prompt prompt) {
        draft.remove(List.of("messages", "tools", "max_tokens", "max_completion_tokens"));
        addOptions(draft, prompt);
        byte[] head = JSON.writeValueAsBytes(draft);
        var pieces = new ArrayList<byte[]>(
                2 * (prompt.messages().size() + prompt.tools().size()) + 8);
        pieces.add(Arrays.copyOf(head, head.length - 1));
        if (!prompt.tools().isEmpty()) {
            pieces.add(TOOLS);
            prompt.tools().forEach(tool -> add(pieces, tool, prompt, () -> declare(tool)));
            pieces.set(pieces.size() - 1, END_OF_LIST);
        }
        pieces.add(MESSAGES);
        if (!prompt.system().isBlank()) {
            add(pieces, prompt.system(), prompt, () -> message("system", prompt.system()));
        }
        boolean shortIds = prompt.quirks().contains(Quirk.SHORT_CALL_IDS);
        for (Message message : shortIds ? History.withPortableIds(prompt.messages()) : prompt.messages()) {
            if (History.isSent(message)) {
                add(pieces, message, prompt, () -> encode(message, prompt));
            }
        }
        pieces.set(pieces.size() - 1, END_OF_LIST);
        pieces.add(END);
        return Bytes.concat(pieces.toArray(byte[][]::new));
    }

    private void add(List<byte[]> pieces, Object source, Prompt prompt, Supplier<JsonNode> encoder) {
        Encoded known = encodings.getIfPresent(source);
        if (known == null || !known.issuer().equals(prompt.issuer())) {
            known = new Encoded(prompt.issuer(), JSON.writeValueAsBytes(encoder.get()));
            encodings.put(source, known);
        }
        pieces.add(known.json());
        pieces.add(COMMA);
    }

    /** Compatible servers may refuse a field that they do not know, so each goes only where it is understood. */
    private static void addOptions(ObjectNode body, Prompt prompt) {
        Route route = prompt.route();
        boolean openAi = route.provider() == Provider.OPENAI;
        boolean newCap = prompt.quirks().contains(Quirk.COMPLETION_TOKENS)
                || (openAi && (route.atProvidersOwnAddress() || prompt.facts().reasons()));
        body.put(newCap ? "max_completion_tokens" : "max_tokens", prompt.outputCap());
        if (prompt.quirks().contains(Quirk.NO_REASONING_WITH_TOOLS)
                && !prompt.tools().isEmpty()) {
            body.put("reasoning_effort", "none");
        } else if (route.provider().isGateway()) {
            prompt.effort().ifPresent(effort -> body.putObject("reasoning").put("effort", effort));
        } else {
            prompt.effort().ifPresent(effort -> body.put("reasoning_effort", effort));
        }
        if (prompt.quirks().contains(Quirk.NO_STREAM_OPTIONS)) {
            body.remove("stream_options");
        }
        if (openAi && route.atProvidersOwnAddress()) {
            body.put(
                    "prompt_cache_key",
                    Hashing.farmHashFingerprint64()
                            .hashUnencodedChars(prompt.system())
                            .toString());
        } else if (route.provider() == Provider.VERCEL) {
            body.putObject("providerOptions").putObject("gateway").put("caching", "auto");
        } else if (route.provider() == Provider.OPENROUTER && route.model().startsWith("anthropic/")) {
            body.putObject("cache_control").put("type", "ephemeral");
        }
    }

    static JsonNode declare(ToolSpec tool) {
        return Json.object().put("type", "function").set("function", History.declare(tool, "parameters"));
    }

    private static JsonNode encode(Message message, Prompt prompt) {
        return switch (message) {
            case Message.Said said when said.pictures().isEmpty() -> message("user", History.text(said.text()));
            case Message.Said said -> {
                ObjectNode json = message("user", null);
                var parts = json.putArray("content");
                parts.addObject().put("type", "text").put("text", History.text(said.text()));
                prompt.sight()
                        .of(said)
                        .forEach(image -> parts.addObject()
                                .put("type", "image_url")
                                .putObject("image_url")
                                .put("url", "data:" + image.mediaType() + ";base64," + image.base64()));
                yield json;
            }
            case Message.Result result ->
                message("tool", History.text(result.content())).put("tool_call_id", result.callId());
            case Message.Reply reply -> encode(reply, prompt);
        };
    }

    private static JsonNode encode(Message.Reply reply, Prompt prompt) {
        JsonNode signed = prompt.signedIn(reply);
        ObjectNode json = message("assistant", reply.text().isEmpty() ? null : reply.text());
        json.setAll(
                signed.path("message").asOptional().map(ObjectNode.class::cast).orElseGet(Json::object));
        for (int index = 0; index < reply.calls().size(); index++) {
            ToolCall call = reply.calls().get(index);
            ObjectNode entry = json.withArrayProperty("tool_calls")
                    .addObject()
                    .put("id", call.id())
                    .put("type", "function");
            entry.putObject("function")
                    .put("name", History.toolName(call.name()))
                    .put("arguments", History.arguments(call));
            if (signed.path("calls").path(index) instanceof ObjectNode extras) {
                entry.setAll(extras);
            } else if (index == 0 && GeminiWire.demandsSignatures(prompt.route().model())) {
                entry.putObject("extra_content").putObject("google").put("thought_signature", GeminiWire.UNSIGNED);
            }
        }
        return json;
    }

    private static ObjectNode message(String role, @Nullable String content) {
        return Json.object().put("role", role).put("content", content);
    }

    @Override
    public Reading newReading() {
        return new OpenAiReading();
    }
}
