package steward.app.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import steward.dispatch.Json;
import steward.domain.Texts;

/**
 * All that the command line prints goes through here. Much of it was written by a model or a stranger, so characters
 * that could move the cursor, reorder text or hide it are spelled out instead.
 */
public final class Terminal {
    /** The two joiners are let through: Persian, Indic scripts and emoji need them. */
    private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}&&[^\\n\\t\\u200C\\u200D]]");

    private final BufferedReader in;
    private final PrintWriter out;
    private final PrintWriter err;

    public Terminal(Reader in, Writer out, Writer err) {
        this.in = new BufferedReader(in);
        this.out = new PrintWriter(out, true);
        this.err = new PrintWriter(err, true);
    }

    public static Terminal standard() {
        return new Terminal(
                new InputStreamReader(System.in, UTF_8),
                new PrintWriter(System.out, true, UTF_8),
                new PrintWriter(System.err, true, UTF_8));
    }

    public PrintWriter out() {
        return out;
    }

    public void say(String text) {
        out.println(visible(text));
    }

    /** A piece of a text that is still coming. */
    public void stream(String text) {
        out.print(visible(text));
        out.flush();
    }

    /** The rest of the input, without the mark that some editors put at the start of a file. */
    public String readAll() {
        try {
            return in.readAllAsString().replaceFirst("^\uFEFF", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void warn(String text) {
        err.println(visible(text));
    }

    /** One value a line. The escapes of {@link #visible} are JSON's own, so the value is unchanged. */
    public void json(Object value) {
        say(Json.write(value));
    }

    /** Someone else's text under our label. Each line gets a margin, so none can pass for a line of ours. */
    public void quote(String label, String text) {
        var lines = text.replace("\r\n", "\n").split("\n", -1);
        var heading = "  " + oneLine(label) + ":";
        say(lines.length == 1 ? heading + " " + text : heading + "\n    | " + String.join("\n    | ", lines));
    }

    /** Empty when the input has ended. */
    public Optional<String> ask(String prompt) {
        out.print(prompt + " ");
        out.flush();
        try {
            return Optional.ofNullable(in.readLine()).map(String::strip);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String oneLine(String text) {
        return text.replaceAll("\\s+", " ").strip();
    }

    public static String local(Instant instant) {
        return DateTimeFormatter.ofPattern("EEE d MMM HH:mm z", Locale.ENGLISH)
                .format(instant.atZone(ZoneId.systemDefault()));
    }

    /** For a row of a list. */
    public static String brief(String text) {
        return Texts.shorten(oneLine(text), 80);
    }

    static String visible(String text) {
        return UNSAFE.matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(match.group()
                        .chars()
                        .mapToObj(unit -> "\\u" + HexFormat.of().toHexDigits((char) unit))
                        .collect(joining())));
    }
}
