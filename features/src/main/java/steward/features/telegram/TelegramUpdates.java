package steward.features.telegram;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import steward.dispatch.Json;
import steward.dispatch.channels.Incoming;
import steward.features.channels.Inbox;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Puts Telegram's updates into the inbox. Only private chats count; there the chat's id is the user's. */
@Component
public final class TelegramUpdates {
    public static final List<String> WANTED = List.of("message", "callback_query");
    private static final Logger LOG = LoggerFactory.getLogger(TelegramUpdates.class);
    private static final Pattern COMMAND = Pattern.compile("/(\\w+)(?:@\\w+)?(?:\\s+(.*))?", Pattern.DOTALL);

    private record Update(
            long updateId,
            @Nullable ChatMessage message,
            @Nullable CallbackQuery callbackQuery) {}

    private record User(long id) {}

    private record Chat(long id) {}

    private record Media(
            @Nullable String fileId,
            @Nullable String fileName,
            @Nullable String mimeType,
            long fileSize,
            long width) {
        Media or(String name, @Nullable String type) {
            return new Media(
                    fileId, requireNonNullElse(fileName, name), mimeType == null ? type : mimeType, fileSize, width);
        }
    }

    private record ChatMessage(
            long messageId,
            @Nullable Chat chat,
            @Nullable User from,
            @Nullable String text,
            @Nullable String caption,
            @Nullable Media document,
            @Nullable List<Media> photo,
            @Nullable Media voice,
            @Nullable Media audio,
            @Nullable String mediaGroupId,
            @Nullable ChatMessage replyToMessage) {
        boolean inPrivateChatOf(User user) {
            return chat != null && chat.id() == user.id();
        }

        /** A photo comes in several sizes. */
        Optional<Media> media() {
            return Optional.ofNullable(photo)
                    .flatMap(sizes ->
                            sizes.stream().filter(Objects::nonNull).max(Comparator.comparingLong(Media::width)))
                    .map(largest -> largest.or("photo.jpg", "image/jpeg"))
                    .or(() -> Optional.ofNullable(document).map(file -> file.or("document", null)))
                    .or(() -> Optional.ofNullable(voice).map(note -> note.or("voice-note.ogg", "audio/ogg")))
                    .or(() -> Optional.ofNullable(audio).map(sound -> sound.or("recording", "audio/mpeg")));
        }
    }

    private record CallbackQuery(
            @Nullable String id,
            @Nullable User from,
            @Nullable ChatMessage message,
            @Nullable String data) {}

    private final BotApi api;
    private final Inbox inbox;

    TelegramUpdates(BotApi api, Inbox inbox) {
        this.api = api;
        this.inbox = inbox;
    }

    /** Once this returns, the update may be confirmed to Telegram: it is stored, or a repeat, or of no use. */
    public void accept(JsonNode json) {
        Update update;
        try {
            update = Json.convert(json, Update.class);
        } catch (JacksonException _) {
            LOG.warn("Skipped a Telegram update that could not be read");
            return;
        }
        ChatMessage message = update.message();
        if (message != null && message.from() != null && message.inPrivateChatOf(message.from())) {
            store(update, message.from(), read(message));
        }
        CallbackQuery press = update.callbackQuery();
        if (press != null
                && press.id() != null
                && press.from() != null
                && press.message() != null
                && press.data() != null) {
            store(
                    update,
                    press.from(),
                    new Incoming.Press(press.id(), Long.toString(press.message().messageId()), press.data()));
        }
    }

    private void store(Update update, User from, Incoming event) {
        inbox.store(
                TelegramChannel.NAME,
                api.settings().orElseThrow().botId() + ":" + update.updateId(),
                Long.toString(from.id()),
                event);
    }

    private static Incoming read(ChatMessage message) {
        String text = requireNonNullElse(message.text(), "").strip();
        Matcher command = COMMAND.matcher(text);
        if (command.matches()) {
            return new Incoming.Command(Ascii.toLowerCase(command.group(1)), requireNonNullElse(command.group(2), ""));
        }
        ChatMessage earlier = message.replyToMessage();
        String replyTo = earlier == null ? null : Long.toString(earlier.messageId());
        Media media = message.media().orElse(null);
        if (media == null || media.fileId() == null) {
            return new Incoming.Text(text, replyTo, List.of());
        }
        return new Incoming.Upload(
                media.fileId(),
                requireNonNull(media.fileName()),
                media.mimeType(),
                media.fileSize(),
                message.mediaGroupId(),
                new Incoming.Text(requireNonNullElse(message.caption(), "").strip(), replyTo, List.of()));
    }
}
