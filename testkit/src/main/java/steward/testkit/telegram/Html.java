package steward.testkit.telegram;

import java.util.ArrayDeque;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Telegram's HTML dialect, with its refusals. */
final class Html {
    private static final Set<String> TAGS = Set.of(
            "b",
            "strong",
            "i",
            "em",
            "u",
            "ins",
            "s",
            "strike",
            "del",
            "a",
            "code",
            "pre",
            "blockquote",
            "span",
            "tg-spoiler",
            "tg-emoji",
            "tg-time");
    private static final Pattern MARKUP = Pattern.compile("<(/?)([^\\s>]*)[^>]*(>?)|&(lt|gt|amp|quot|#\\d{1,6});");

    private Html() {}

    /** The text that a reader sees. */
    static String text(String html) {
        var open = new ArrayDeque<String>();
        String text = MARKUP.matcher(html).replaceAll(found -> {
            if (found.group(4) != null) {
                return Matcher.quoteReplacement(character(found.group(4)));
            }
            String tag = found.group(2).toLowerCase(Locale.ROOT);
            if (!found.group(1).isEmpty()) {
                if (!tag.equals(open.poll())) {
                    throw unparsable("Unmatched end tag at byte offset " + found.start());
                }
            } else if (!TAGS.contains(tag) || found.group(3).isEmpty()) {
                throw unparsable("Unsupported start tag \"" + tag + "\" at byte offset " + found.start());
            } else {
                open.push(tag);
            }
            return "";
        });
        if (!open.isEmpty()) {
            throw unparsable("Can't find end tag corresponding to start tag \"" + open.peek() + "\"");
        }
        return text;
    }

    private static String character(String reference) {
        return switch (reference) {
            case "lt" -> "<";
            case "gt" -> ">";
            case "amp" -> "&";
            case "quot" -> "\"";
            default -> Character.toString(Integer.parseInt(reference.substring(1)));
        };
    }

    private static ApiError unparsable(String why) {
        return ApiError.badRequest("can't parse entities: " + why);
    }
}
