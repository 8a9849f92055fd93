package steward.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A request's multipart form. */
public record Form(Map<String, Part> parts) {
    private static final Pattern PART =
            Pattern.compile("(?s)\r\n.*?\\bname=\"([^\"]*)\"(?:; filename=\"([^\"]*)\")?.*?\r\n\r\n(.*)\r\n");

    @SuppressWarnings("ArrayRecordComponent")
    public record Part(String filename, byte[] content) {}

    public static Form read(byte[] body) {
        String whole = new String(body, ISO_8859_1);
        var parts = new HashMap<String, Part>();
        for (String piece : whole.split(Pattern.quote(whole.lines().findFirst().orElse("--")), -1)) {
            Matcher part = PART.matcher(piece);
            if (part.matches()) {
                String filename =
                        new String(requireNonNullElse(part.group(2), "").getBytes(ISO_8859_1), UTF_8);
                parts.put(part.group(1), new Part(filename, part.group(3).getBytes(ISO_8859_1)));
            }
        }
        return new Form(parts);
    }

    /** Empty if the form has none of that name. */
    public Part part(String name) {
        return parts.getOrDefault(name, new Part("", new byte[0]));
    }

    public String text(String name) {
        return new String(part(name).content(), UTF_8);
    }
}
