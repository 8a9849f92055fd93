package steward.activities.models;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import steward.domain.model.Message;

/** How one request to one model ended. */
sealed interface Outcome {
    record Replied(Message.Reply reply, boolean cutOff) implements Outcome {}

    /**
     * @param detail in the provider's words, without the key; may be empty
     * @param retryAfter how long the provider asked to be left alone
     */
    record Setback(Kind kind, String detail, @Nullable Duration retryAfter) implements Outcome {
        Setback(Kind kind, String detail) {
            this(kind, detail, null);
        }

        String explain(Route route) {
            Provider provider = route.provider();
            String mend = switch (kind) {
                case BAD_KEY -> " Check " + provider.keySetting + ".";
                case NO_CREDIT -> " Add credit or raise the limit with the provider.";
                case UNREACHABLE, BAD_ADDRESS -> " Check " + provider.urlSetting + " and the network.";
                case NO_SUCH_MODEL -> " Check its name and " + provider.urlSetting + ".";
                case BUSY -> retryAfter == null ? "" : " It asks to wait " + retryAfter.toSeconds() + " s.";
                case BROKEN, GARBLED, TOO_LONG, REJECTED, DECLINED -> "";
            };
            return route + " " + kind.words + (detail.isEmpty() ? "" : " (" + detail + ")") + "." + mend;
        }
    }

    enum Kind {
        BUSY("is busy"),
        UNREACHABLE("cannot be reached"),
        BROKEN("did not finish its reply"),
        BAD_KEY("refused the key"),
        NO_CREDIT("has no credit or quota left"),
        BAD_ADDRESS("is at an address that may not be used"),
        NO_SUCH_MODEL("was not found"),
        GARBLED("wrote a reply that cannot be used"),
        TOO_LONG("cannot take a prompt this long"),
        REJECTED("refused the request"),
        DECLINED("declined to answer");

        final String words;

        Kind(String words) {
            this.words = words;
        }

        boolean passesByItself() {
            return this == BUSY || this == UNREACHABLE || this == BROKEN;
        }

        boolean needsOwner() {
            return this == BAD_KEY || this == NO_CREDIT || this == BAD_ADDRESS;
        }
    }
}
