package steward.features.channels;

import com.google.common.base.Enums;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import steward.dispatch.channels.Post;
import steward.domain.ApprovalId;
import steward.domain.Texts;

/**
 * What a button means. Anyone can send any of these, so each is authorised when it is pressed.
 *
 * @param id an approval, a batch or an offer
 * @param choice the place of a question's choice
 */
public record Tap(Verb verb, UUID id, int choice) {
    private static final Pattern DATA =
            Pattern.compile("([A-Z_]+):(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}):(\\d{1,3})");

    public enum Verb {
        APPROVE,
        REJECT,
        /** Asks for a reply: what to change, or a question's answer. */
        WRITE,
        CHOOSE,
        ALWAYS,
        RELATED,
        OVERVIEW,
        APPROVE_ALL,
        REJECT_ALL,
        OFFER;

        public Post.Button button(String label, UUID id) {
            return new Tap(this, id, 0).button(label);
        }
    }

    Post.Button button(String label) {
        return new Post.Button(Texts.shorten(Parts.visible(label), 60), verb + ":" + id + ":" + choice);
    }

    ApprovalId approval() {
        return new ApprovalId(id);
    }

    static Optional<Tap> parse(String data) {
        Matcher found = DATA.matcher(data);
        return found.matches()
                ? Enums.getIfPresent(Verb.class, found.group(1))
                        .toJavaUtil()
                        .map(verb -> new Tap(verb, UUID.fromString(found.group(2)), Integer.parseInt(found.group(3))))
                : Optional.empty();
    }
}
