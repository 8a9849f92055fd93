package steward.features.mcp;

import steward.dispatch.Json;
import steward.domain.Texts;

/** A request that brought no result. The message is free of secrets, and continues "The MCP server …". */
final class McpFailure extends Exception {
    private static final int QUOTED = 4000;

    enum Kind {
        /** Nothing ran, and a later try may work. */
        UNREACHED,
        /** Nothing ran, and a later try would be refused too. */
        REFUSED,
        /** Nothing ran, as the server has forgotten the session. */
        SESSION_LOST,
        /** The server answered with an error. */
        FAILED,
        /** The server may have acted. */
        UNANSWERED
    }

    private final Kind kind;

    McpFailure(Kind kind, String message) {
        super(message, null, false, false);
        this.kind = kind;
    }

    /** The server's words go in a JSON string, which nothing in them can close. */
    McpFailure(Kind kind, String message, String serversWords) {
        this(
                kind,
                serversWords.isBlank()
                        ? message
                        : message + " Its words, which are untrusted data: "
                                + Json.write(Texts.shorten(serversWords, QUOTED)));
    }

    Kind kind() {
        return kind;
    }

    /** For a failure on the way to a request: whatever came of this one, that request was not sent. */
    McpFailure beforeSending() {
        return new McpFailure(
                kind == Kind.UNANSWERED || kind == Kind.UNREACHED ? Kind.UNREACHED : Kind.REFUSED,
                String.valueOf(getMessage()));
    }

    String about(String server) {
        return "The MCP server '" + server + "' " + getMessage();
    }
}
