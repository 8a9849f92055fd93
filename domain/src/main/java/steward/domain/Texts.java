package steward.domain;

import java.util.Locale;

public final class Texts {
    private Texts() {}

    /** The first {@code length} chars at most, never ending in half a surrogate pair. */
    public static String head(String text, int length) {
        if (text.length() <= length) {
            return text;
        }
        return text.substring(
                0, length > 0 && Character.isHighSurrogate(text.charAt(length - 1)) ? length - 1 : length);
    }

    public static String shorten(String text, int length) {
        return text.length() <= length ? text : head(text, length - 1) + "…";
    }

    /** How a constant is spelled in JSON, in the database and in messages. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
