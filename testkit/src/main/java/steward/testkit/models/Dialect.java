package steward.testkit.models;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import steward.testkit.models.Conversation.Assistant;
import steward.testkit.models.Conversation.Call;
import steward.testkit.models.Conversation.Entry;
import steward.testkit.models.Conversation.ToolResult;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** How one provider reads requests and writes replies, and the rules that all of them share. */
abstract class Dialect {
    static final JsonMapper JSON = JsonMapper.shared();

    private final UUID secret = UUID.randomUUID();

    abstract boolean serves(URI path);

    abstract boolean admits(Headers headers, String key);

    /** @throws Rejected if the provider would refuse this request */
    abstract Conversation read(URI path, JsonNode body);

    /** The pieces of a streamed reply. The first is never the whole of it. */
    abstract List<String> stream(Conversation asked, Answer answer);

    abstract JsonNode whole(Conversation asked, Answer answer);

    abstract Fault.Http refuse(Fault fault);

    String contentType() {
        return "text/event-stream";
    }

    String keepAlive() {
        return ": waiting\n\n";
    }

    String errorInStream() {
        return "data: " + refuse(new Fault.Overloaded()).body() + "\n\n";
    }

    /** A signature that no other stand-in makes or accepts. */
    String sign(String content) {
        return Base64.getEncoder()
                .encodeToString(UUID.nameUUIDFromBytes((secret + content).getBytes(UTF_8))
                        .toString()
                        .getBytes(UTF_8));
    }

    static String newId(String prefix) {
        return prefix + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }

    static ObjectNode object() {
        return JSON.createObjectNode();
    }

    static String text(JsonNode node, String field) {
        return node.path(field).asString("");
    }

    /** Text in two pieces, so that a client must put them together. */
    static List<String> halves(String text) {
        int middle = text.offsetByCodePoints(0, text.codePointCount(0, text.length()) / 2);
        return Stream.of(text.substring(0, middle), text.substring(middle))
                .filter(half -> !half.isEmpty())
                .toList();
    }

    static Map<String, String> retryAfter(Fault.RateLimited limit) {
        return Map.of("Retry-After", String.valueOf(limit.retryAfter().toSeconds()));
    }

    static void require(boolean rule, String otherwise) {
        if (!rule) {
            throw new Rejected(new Fault.Invalid(otherwise));
        }
    }

    /** Every call is answered once, directly after the reply that made it, and nothing else is. */
    static void requirePairs(List<Entry> entries) {
        require(!entries.isEmpty(), "At least one message is required.");
        var open = new ArrayList<String>();
        for (Entry entry : entries) {
            if (entry instanceof ToolResult result) {
                require(open.remove(result.callId()), "The result '" + result.callId() + "' answers no open call.");
            } else {
                require(open.isEmpty(), "These calls have no result: " + open);
            }
            if (entry instanceof Assistant reply) {
                reply.calls().stream().map(Call::id).forEach(open::add);
            }
        }
        require(open.isEmpty(), "These calls have no result: " + open);
    }

    static final class Rejected extends RuntimeException {
        final transient Fault fault;

        Rejected(Fault fault) {
            this.fault = fault;
        }
    }
}
