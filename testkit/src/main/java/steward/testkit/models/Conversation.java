package steward.testkit.models;

import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * One request to a model, whatever its wire format.
 *
 * @param tools the names of the tools on offer
 * @param body the request as it was sent
 */
public record Conversation(
        String model, String system, List<String> tools, List<Entry> entries, int outputCap, JsonNode body) {
    public sealed interface Entry {
        String text();
    }

    public record User(String text) implements Entry {}

    /** @param signatures the opaque values that came back with this reply */
    public record Assistant(String text, List<Call> calls, List<String> signatures) implements Entry {}

    public record ToolResult(String callId, String text) implements Entry {}

    public record Call(String id, String name, String arguments) {}

    /** What the user said first. */
    public String task() {
        return said().getFirst();
    }

    public List<String> said() {
        return only(User.class).stream().map(User::text).toList();
    }

    public List<Assistant> replies() {
        return only(Assistant.class);
    }

    public List<ToolResult> results() {
        return only(ToolResult.class);
    }

    /** How many replies the model has given so far, which lets a script keep no state of its own. */
    public int step() {
        return replies().size();
    }

    public Entry last() {
        return entries.getLast();
    }

    public List<Image> images() {
        return Image.in(body);
    }

    /** The size of the prompt, at four characters a token and a thousand tokens an image. */
    public int tokens() {
        int images = images().stream()
                .mapToInt(image -> 4000 - image.base64().length())
                .sum();
        return Math.ceilDiv(body.toString().length() + images, 4);
    }

    /** The replies since the user last spoke. */
    List<Assistant> currentTurn() {
        return entries.reversed().stream()
                .takeWhile(entry -> !(entry instanceof User))
                .filter(Assistant.class::isInstance)
                .map(Assistant.class::cast)
                .toList();
    }

    private <T> List<T> only(Class<T> kind) {
        return entries.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}
