package steward.activities.models;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.http.client.sse.ServerSentEvent;
import dev.langchain4j.model.chat.StreamingChatModel;
import java.util.List;
import org.jspecify.annotations.Nullable;
import steward.domain.model.Usage;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * One wire format. langchain4j drafts each request and puts the streamed text and calls together. It loses
 * signatures, parts of tool schemas, some token counts and most reasons for stopping, so a wire mends the draft and
 * reads those from the raw events.
 */
interface Wire {
    /** Providers' JSON is taken as it comes, without the limits of Steward's own dialect. */
    JsonMapper JSON = JsonMapper.shared();

    StreamingChatModel connect(Route route);

    /** What langchain4j drafts the request from. */
    default List<ChatMessage> messages(Prompt prompt) {
        return History.forLangchain(prompt, prompt.messages());
    }

    /** The body to send. */
    byte[] mend(ObjectNode draft, Prompt prompt);

    Reading newReading();

    enum Stop {
        DONE,
        OUTPUT_CAP,
        WINDOW_FULL,
        DECLINED,
        GARBLED
    }

    /** What the raw events of one reply have said so far. */
    abstract class Reading {
        /** Null until the provider says that the reply is over. */
        @Nullable
        Stop stop;

        @Nullable
        Usage usage;

        /** @return whether it changed the event, for langchain4j's sake */
        abstract boolean see(ObjectNode event);

        /** What must go back to this model with the reply. Empty if nothing must. */
        abstract JsonNode signed();

        /** A reply that came whole, as the events that would have carried it. */
        List<ServerSentEvent> asEvents(ObjectNode whole) {
            return List.of(new ServerSentEvent(null, whole.toString()));
        }
    }
}
