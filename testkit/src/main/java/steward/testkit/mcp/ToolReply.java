package steward.testkit.mcp;

/** What the stand-in does once a tool has run. */
public sealed interface ToolReply {
    record Text(String text, boolean isError) implements ToolReply {}

    record Status(int status) implements ToolReply {}

    record Hang() implements ToolReply {}

    record Drop() implements ToolReply {}

    static ToolReply say(String text) {
        return new Text(text, false);
    }
}
