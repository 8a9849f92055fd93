package steward.api.chat;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.web.servlet.function.ServerRequest;
import steward.dispatch.Ids;
import steward.domain.FileId;
import steward.domain.Refusal;
import steward.features.chat.Saying;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The body that {@code useChat} posts. Of its history, only the message that it is about is read: the rest is stored here. */
record ChatRequest(ObjectNode body, ServerRequest.Headers headers) {
    static final String CHAT_ID = "X-Chat-Id";
    static final String THREAD_ID = "X-Thread-Id";

    /** The chat's id, or the client's own name for it. */
    Optional<String> chat() {
        return header(THREAD_ID)
                .or(() -> header(CHAT_ID))
                .or(() -> field("thread_id", "threadId", "chat_id", "chatId", "id"));
    }

    Optional<String> field(String... names) {
        return Stream.of(names).filter(body::hasNonNull).findFirst().map(name -> text(body, name));
    }

    /** The one that {@code messageId} names, or else the last. */
    JsonNode message() {
        List<JsonNode> messages = body.path("message").isObject()
                ? List.of(body.path("message"))
                : body.path("messages").valueStream().toList();
        JsonNode message = messages.stream()
                .filter(each -> body.has("messageId") && each.path("id").equals(body.path("messageId")))
                .findFirst()
                .orElse(messages.isEmpty() ? null : messages.getLast());
        if (message == null
                || !Set.of("user", "assistant").contains(message.path("role").asString(""))) {
            throw Refusal.invalid(
                    "messages",
                    "must end with a message such as {\"id\": \"m1\", \"role\": \"user\", \"parts\": [{\"type\": \"text\", \"text\": \"Hello\"}]}.");
        }
        return message;
    }

    /** Whether it carries decisions or answers for a reply, which is then to go on. */
    boolean continues() {
        return message().path("role").asString().equals("assistant");
    }

    List<JsonNode> parts() {
        return message().path("parts").valueStream().toList();
    }

    List<JsonNode> parts(String type) {
        return parts().stream()
                .filter(part -> part.path("type").asString("").equals(type))
                .toList();
    }

    Saying saying(List<FileId> files) {
        JsonNode message = message();
        String words = message.has("parts") || !message.has("content")
                ? parts("text").stream().map(part -> text(part, "text")).collect(joining("\n\n"))
                : text(message, "content");
        boolean edited = message.has("id") && message.path("id").equals(body.path("messageId"));
        return new Saying(
                chat().or(() -> header("Idempotency-Key"))
                        .orElseGet(() -> Ids.next().toString()),
                message.has("id")
                        ? text(message, "id")
                        : header("Idempotency-Key").orElseGet(() -> Ids.next().toString()),
                words,
                field("agent").orElse(null),
                files,
                edited || field("trigger").equals(Optional.of("regenerate-message")),
                null);
    }

    private Optional<String> header(String name) {
        return Optional.ofNullable(headers.firstHeader(name)).filter(value -> !value.isBlank());
    }

    static String text(JsonNode object, String field) {
        if (!object.path(field).isString() || object.path(field).stringValue().indexOf('\0') >= 0) {
            throw Refusal.invalid(field, "must be text.");
        }
        return object.path(field).stringValue();
    }
}
