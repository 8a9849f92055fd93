package steward.features.chat;

import static java.util.Objects.requireNonNullElse;

import jakarta.validation.constraints.Min;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Caller;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.domain.Describe;
import steward.domain.Effect;
import steward.domain.Refusal;
import steward.domain.Role;
import steward.domain.Texts;

@Operations
final class ReadChat {
    private static final int PAGE = 6000;

    record Place(
            @Describe("The first message is 1.") @Min(1) int number,
            @Min(0) @Nullable Integer offset) {}

    record Excerpt(
            int number,
            ChatMessage.Kind kind,
            String text,
            @Nullable Integer nextOffset) {}

    private final Chats chats;

    ReadChat(Chats chats) {
        this.chats = chats;
    }

    @Operation(
            name = Earlier.READ_CHAT,
            effect = Effect.READ,
            role = Role.GUEST,
            description = "Read an earlier message of this chat that is clipped or not shown.")
    Excerpt read(Place place, Caller.Agent caller) {
        ChatMessage message = ChatId.of(caller.run())
                .flatMap(chat -> chats.message(chat, "number >= ? order by number", place.number()))
                .orElseThrow(() -> Refusal.invalid("number", "this chat has no such message."));
        String words = message.words();
        int offset = Math.min(requireNonNullElse(place.offset(), 0), words.length());
        String text = Texts.head(words.substring(offset), PAGE);
        int next = offset + text.length();
        return new Excerpt(message.number(), message.kind(), text, next < words.length() ? next : null);
    }
}
