package steward.features.channels;

import java.util.List;
import org.jspecify.annotations.Nullable;
import steward.dispatch.channels.Incoming;
import steward.dispatch.channels.Post;
import steward.domain.ApprovalId;

/**
 * What Steward says back to one message or press.
 *
 * @param prompts the approval about which the posts ask for a reply
 */
record Answer(
        List<Post> posts,
        @Nullable ApprovalId prompts,
        @Nullable ToPress toPress) {
    /** @param closes whether the pressed message loses its buttons, and keeps the text as its footer */
    record ToPress(Incoming.Press press, String text, boolean closes) {}

    static Answer of(List<Post> posts) {
        return new Answer(posts, null, null);
    }

    static Answer of(String text) {
        return of(List.of(Post.of(text)));
    }

    /** A pop-up for a press, and a message otherwise. */
    static Answer to(Incoming event, String text) {
        return event instanceof Incoming.Press press
                ? new Answer(List.of(), null, new ToPress(press, text, false))
                : of(text);
    }

    static Answer closing(Incoming.Press press, String text) {
        return new Answer(List.of(), null, new ToPress(press, text, true));
    }

    /** Every press must be acknowledged, or its button keeps spinning. */
    Answer after(Incoming.Press press) {
        return new Answer(posts, prompts, new ToPress(press, "", false));
    }
}
