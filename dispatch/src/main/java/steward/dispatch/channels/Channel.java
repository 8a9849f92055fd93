package steward.dispatch.channels;

import java.time.Duration;
import steward.domain.FileData;

/**
 * The port to a chat service. A channel only carries messages: what they say, who may do what, splitting, retries and
 * records are the same for all of them. An address names one person's private chat.
 */
public interface Channel {
    /** Every call ends within this time, but for a fetch. */
    Duration DEADLINE = Duration.ofSeconds(15);

    /** How much longer a fetch may take. */
    Duration FILE_DEADLINE = Duration.ofSeconds(40);

    /** Such as {@code telegram}. It is stored with pairings. */
    String name();

    /** Whether the deployment has an account on the service. */
    boolean configured();

    /** The most chars of text in one post. */
    int longestPost();

    /** Tries once, and returns the new message's id. */
    String send(String address, Post post) throws Undelivered;

    /** As {@link #send}, with the post as the file's caption. */
    String sendFile(String address, FileData file, Post caption) throws Undelivered;

    /** The bytes of a file that a person sent, cut off just past {@link FileData#MAX_BYTES}. */
    byte[] fetch(String reference) throws Undelivered;

    /** Shows for a few seconds that a reply is being made. It may be lost. */
    void showTyping(String address);

    /** Replaces a message's text and buttons. It may be repeated. */
    void edit(String address, String messageId, Post post) throws Undelivered;

    /** Tells someone who pressed a button, in passing, what came of it. It may be lost. */
    void acknowledge(String pressId, String text);
}
