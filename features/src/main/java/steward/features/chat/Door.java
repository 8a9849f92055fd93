package steward.features.chat;

/** A way into chats that can push messages to the person, as a messenger can. */
public interface Door {
    /** The {@code via} of its callers. */
    String name();

    /**
     * Hears once of each message for the person in a chat that this door opened: a turn's answer or failure, a later
     * result, a progress line. It is called in the transaction that stores the message, so it should only queue it.
     */
    void posted(Chat chat, ChatMessage message);
}
