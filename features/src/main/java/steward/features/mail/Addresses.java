package steward.features.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import jakarta.mail.internet.InternetAddress;
import java.io.UncheckedIOException;
import java.io.UnsupportedEncodingException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads one mail address, more strictly than the standard does. Groups, comments, quoting and relay routes are
 * refused, because each lets the text end in one domain while the mail goes to another.
 */
final class Addresses {
    private static final String ADDRESS =
            "[\\w#$&'*+/=^~-]+(?:\\.[\\w#$&'*+/=^~-]+)*@[A-Za-z0-9-]+(?:\\.[A-Za-z0-9-]+)*";
    private static final String NAME = "[^\\p{C}\\p{Zl}\\p{Zp}<>@\"=]*";
    private static final Pattern ONE =
            Pattern.compile("(?<bare>" + ADDRESS + ")|\"?(?<name>" + NAME + ")\"? *<(?<named>" + ADDRESS + ")>");
    private static final int LONGEST = 320;

    private Addresses() {}

    static Optional<InternetAddress> parse(String text) {
        Matcher found = ONE.matcher(text.strip());
        if (text.length() > LONGEST || !found.matches()) {
            return Optional.empty();
        }
        String name = requireNonNullElse(found.group("name"), "").strip();
        try {
            return Optional.of(new InternetAddress(
                    requireNonNullElse(found.group("bare"), found.group("named")),
                    name.isEmpty() ? null : name,
                    UTF_8.name()));
        } catch (UnsupportedEncodingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
