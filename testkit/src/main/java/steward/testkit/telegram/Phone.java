package steward.testkit.telegram;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import steward.testkit.Form;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One Telegram user's private chat with the bot. Methods that wait fail after a minute, showing the chat. */
public final class Phone {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final long id;
    private final String name;
    private final Updates updates;
    private final Map<String, CompletableFuture<String>> presses;
    private final Map<Long, BotMessage> messages = new LinkedHashMap<>();
    private final Map<String, byte[]> sentFiles = new LinkedHashMap<>();
    private final List<Form.Part> documents = new ArrayList<>();
    private long lastMessageId;
    private boolean started;
    private boolean blocked;

    Phone(long id, String name, Updates updates, Map<String, CompletableFuture<String>> presses) {
        this.id = id;
        this.name = name;
        this.updates = updates;
        this.presses = presses;
    }

    public long id() {
        return id;
    }

    /** Sends the code of {@code POST /telegram/pairing} and waits for the bot to confirm it. */
    public Phone pair(String code) {
        say("/start " + code);
        awaitMessage("You are paired");
        return this;
    }

    public synchronized void say(String text) {
        updates.add("message", typed(text));
    }

    public synchronized void reply(BotMessage to, String text) {
        updates.add("message", typed(text).set("reply_to_message", describe(to.id(), to.text())));
    }

    /**
     * @param kind {@code document}, {@code photo} or {@code voice}
     * @param fields more of the message's fields, such as {@code caption}, as names and values in turn
     */
    public synchronized void send(String kind, String fileName, byte[] content, String... fields) {
        ObjectNode message = typed("");
        message.remove("text");
        ObjectNode file = hold(content);
        switch (kind) {
            case "photo" ->
                message.putArray(kind).add(hold(new byte[1]).put("width", 90)).add(file.put("width", 1280));
            case "voice" -> message.set(kind, file.put("mime_type", "audio/ogg"));
            default -> message.set(kind, file.put("file_name", fileName));
        }
        for (int index = 0; index < fields.length; index += 2) {
            message.put(fields[index], fields[index + 1]);
        }
        updates.add("message", message);
    }

    /** The documents that the bot has sent, oldest first. */
    public synchronized List<Form.Part> documents() {
        return List.copyOf(documents);
    }

    synchronized Optional<byte[]> sentFile(String fileId) {
        return Optional.ofNullable(sentFiles.get(fileId));
    }

    synchronized JsonNode receive(Form form) {
        checkReachable();
        if (form.part("document").content().length == 0) {
            throw ApiError.badRequest("file must be non-empty");
        }
        if (Html.text(form.text("caption")).length() > 1024) {
            throw ApiError.badRequest("message caption is too long");
        }
        documents.add(form.part("document"));
        return describe(++lastMessageId, "");
    }

    private ObjectNode hold(byte[] content) {
        String fileId = UUID.randomUUID().toString();
        sentFiles.put(fileId, content);
        return TelegramStandIn.object().put("file_id", fileId).put("file_size", content.length);
    }

    /**
     * Taps a button as it was when {@code message} was read, as a phone that has not yet seen an edit would.
     *
     * @return the pop-up text with which the bot answers
     */
    public CompletableFuture<String> press(BotMessage message, String label) {
        String data = message.keyboard().get(label);
        if (data == null) {
            throw new AssertionError("There is no button '" + label + "' on " + message);
        }
        String pressId = UUID.randomUUID().toString();
        var answer = new CompletableFuture<String>();
        presses.put(pressId, answer);
        ObjectNode press = TelegramStandIn.object()
                .put("id", pressId)
                .put("chat_instance", "1")
                .put("data", data);
        updates.add("callback_query", press.set("from", user()).set("message", describe(message.id(), message.text())));
        return answer.copy().orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    }

    /** Blocks the bot until this user next writes to it. */
    public synchronized void blockBot() {
        blocked = true;
    }

    /** The bot's messages, oldest first, as they look now. */
    public synchronized List<BotMessage> messages() {
        return List.copyOf(messages.values());
    }

    public List<BotMessage> messages(String containing) {
        return messages().stream()
                .filter(message -> message.text().contains(containing))
                .toList();
    }

    /** The newest message that holds all the texts. */
    public BotMessage awaitMessage(String... containing) {
        return await(message -> holds(message, containing), "message with " + List.of(containing));
    }

    /** The newest message that has buttons and holds all the texts. */
    public BotMessage awaitCard(String... containing) {
        return await(
                message -> !message.keyboard().isEmpty() && holds(message, containing),
                "card with " + List.of(containing));
    }

    private static boolean holds(BotMessage message, String... texts) {
        return Stream.of(texts).allMatch(message.text()::contains);
    }

    private synchronized BotMessage await(Predicate<BotMessage> wanted, String what) {
        long end = System.nanoTime() + PATIENCE.toNanos();
        try {
            while (end - System.nanoTime() > 0) {
                Optional<BotMessage> found =
                        messages().reversed().stream().filter(wanted).findFirst();
                if (found.isPresent()) {
                    return found.get();
                }
                TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        throw new AssertionError(name + " got no " + what + ". The chat holds " + messages());
    }

    synchronized JsonNode receive(JsonNode request) {
        checkReachable();
        return show(BotMessage.of(++lastMessageId, request));
    }

    synchronized JsonNode edit(JsonNode request) {
        checkReachable();
        BotMessage edited = BotMessage.of(request.path("message_id").asLong(0), request);
        if (!messages.containsKey(edited.id())) {
            throw ApiError.badRequest("message to edit not found");
        }
        if (edited.asksForReply()) {
            throw ApiError.badRequest("inline keyboard expected");
        }
        if (edited.equals(messages.get(edited.id()))) {
            throw ApiError.badRequest("message is not modified: specified new message content and reply markup are "
                    + "exactly the same as a current content and reply markup of the message");
        }
        return show(edited);
    }

    private JsonNode show(BotMessage message) {
        messages.put(message.id(), message);
        notifyAll();
        return describe(message.id(), message.text());
    }

    private void checkReachable() {
        if (blocked || !started) {
            throw new ApiError(
                    403,
                    blocked
                            ? "Forbidden: bot was blocked by the user"
                            : "Forbidden: bot can't initiate conversation with a user");
        }
    }

    private ObjectNode typed(String text) {
        started = true;
        blocked = false;
        return describe(++lastMessageId, text).set("from", user());
    }

    private ObjectNode describe(long messageId, String text) {
        return TelegramStandIn.object()
                .put("message_id", messageId)
                .put("date", Instant.now().getEpochSecond())
                .put("text", text)
                .set("chat", TelegramStandIn.object().put("id", id).put("type", "private"));
    }

    private ObjectNode user() {
        return TelegramStandIn.object().put("id", id).put("is_bot", false).put("first_name", name);
    }
}
