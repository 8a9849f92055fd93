package steward.dispatch.channels;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import org.jspecify.annotations.Nullable;

/** Something that a person did in their private chat with Steward. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Incoming.Text.class, name = "text"),
    @JsonSubTypes.Type(value = Incoming.Command.class, name = "command"),
    @JsonSubTypes.Type(value = Incoming.Press.class, name = "press")
})
public sealed interface Incoming {
    /** @param text empty for a message that is not text, such as a photo */
    record Text(String text, @Nullable String replyTo) implements Incoming {}

    /** @param name in lower case, with no slash */
    record Command(String name, String argument) implements Incoming {}

    record Press(String pressId, String messageId, String data) implements Incoming {}
}
