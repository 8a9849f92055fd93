package steward.testkit.telegram;

/** What goes wrong with one call to the {@link TelegramStandIn}. */
public sealed interface Fault {
    Fault CHAT_NOT_FOUND = new Refuse(400, "Bad Request: chat not found");
    Fault BAD_GATEWAY = new Refuse(502, "Bad Gateway");

    record Refuse(int status, String description) implements Fault {}

    record RateLimit(int seconds) implements Fault {}

    /** The call takes effect, but the connection closes with no answer. */
    record DoThenDrop() implements Fault {}

    /** The connection closes with no answer, and nothing happens. */
    record Drop() implements Fault {}
}
