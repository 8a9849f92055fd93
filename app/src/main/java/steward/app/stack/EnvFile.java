package steward.app.stack;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import steward.dispatch.settings.BadSetting;
import steward.dispatch.settings.Settings;

/** The data folder's {@code .env}: one NAME=value a line, taken literally apart from quotes and comments. */
public final class EnvFile {
    private static final Pattern LINE = Pattern.compile("(?:export\\s+)?([A-Za-z_]\\w*)\\s*=(.*)");
    private static final Pattern QUOTED = Pattern.compile("\\s*([\"'])(.*?)\\1(?:\\s+#.*)?");
    private static final Pattern COMMENT = Pattern.compile("\\s#.*");

    private EnvFile() {}

    /** The environment, and the file's values for what the environment leaves unset. */
    public static Settings under(Map<String, String> environment) {
        var given = new Settings(environment);
        var home = Home.of(given);
        var missing = read(home.envFile());
        missing.keySet().removeIf(name -> given.find(name).isPresent());
        missing.put("STEWARD_HOME", home.root().toString());
        return given.with(missing);
    }

    static Map<String, String> read(Path file) {
        var values = new HashMap<String, String>();
        var lines = text(file).replace("\uFEFF", "").lines().map(String::strip).toList();
        for (int i = 0; i < lines.size(); i++) {
            if (lines.get(i).isEmpty() || lines.get(i).startsWith("#")) {
                continue;
            }
            var line = LINE.matcher(lines.get(i));
            // The line may hold a key, so no message repeats it.
            var place = "Line " + (i + 1) + " of " + file;
            if (!line.matches() || line.group().contains("\0")) {
                throw new BadSetting(place, "is not a setting. Write it as NAME=value, or start it with #.");
            }
            values.put(line.group(1), value(line.group(2), place));
        }
        return values;
    }

    private static String value(String text, String place) {
        var quoted = QUOTED.matcher(text);
        if (quoted.matches()) {
            return quoted.group(2);
        }
        var bare = COMMENT.matcher(text).replaceFirst("").strip();
        // A quote that closes early is part of the value, as in "Ada's Bakery" <ada@example.com>.
        if (bare.matches("([\"'])(?!.*\\1).*")) {
            throw new BadSetting(place, "opens a quote and does not close it. Close it on the same line.");
        }
        return bare;
    }

    private static String text(Path file) {
        try {
            return Files.readString(file);
        } catch (NoSuchFileException _) {
            return "";
        } catch (CharacterCodingException _) {
            throw new BadSetting(file.toString(), "is not UTF-8 text. Save it again as UTF-8.");
        } catch (IOException e) {
            throw new BadSetting("STEWARD_HOME", "cannot be read (" + e + "). Set it to a folder of your own.");
        }
    }
}
