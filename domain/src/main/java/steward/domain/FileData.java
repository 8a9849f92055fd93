package steward.domain;

import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A file's bytes, on their way in or out. As an input's field {@code file} it takes an upload, and as an operation's
 * result it is served as a download. The name and type are the sender's claims, made harmless here.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
public record FileData(String name, String mediaType, byte[] content) {
    /** Also the most that Telegram lets a bot fetch. */
    public static final int MAX_BYTES = 20 << 20;

    public static final String UNKNOWN_TYPE = "application/octet-stream";

    private static final int LONGEST_NAME = 200;
    private static final Pattern TYPE = Pattern.compile("[\\w.+-]{1,60}/[\\w.+-]{1,100}");

    public FileData(@Nullable String name, @Nullable String mediaType, byte[] content) {
        this.name = plainName(Objects.requireNonNullElse(name, ""));
        this.mediaType = plainType(Objects.requireNonNullElse(mediaType, ""));
        this.content = content;
        if (content.length > MAX_BYTES) {
            throw tooLarge("'" + this.name + "'");
        }
    }

    /** @param what how the refusal names the file */
    public static Refusal tooLarge(String what) {
        return new Refusal(
                Refusal.Kind.TOO_LARGE,
                "file",
                what + " is larger than " + (MAX_BYTES >> 20) + " MiB. Split it, or send a smaller one.");
    }

    /** Without folders, control characters, or the marks that reverse how a name reads. */
    private static String plainName(String claimed) {
        String name = claimed.substring(Math.max(claimed.lastIndexOf('/'), claimed.lastIndexOf('\\')) + 1)
                .replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]", "")
                .strip();
        if (name.length() > LONGEST_NAME) {
            String ending = name.substring(name.offsetByCodePoints(name.length(), -10));
            return Texts.shorten(name, LONGEST_NAME - ending.length()) + ending;
        }
        return name.matches("\\.*") ? "file" : name;
    }

    private static String plainType(String claimed) {
        String type = claimed.replaceFirst("(?s);.*", "").strip().toLowerCase(Locale.ROOT);
        return TYPE.matcher(type).matches() ? type : UNKNOWN_TYPE;
    }
}
