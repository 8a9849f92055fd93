package steward.app.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** The log files of the parts. */
public final class Logs {
    private static final long ROTATE_AT = 20 << 20;
    private static final long TAIL_BYTES = 4 << 20;

    private Logs() {}

    /** Sets a large log aside, in place of the one set aside before. Returns where the next line will start. */
    static long rotate(Path log) {
        if (log.toFile().length() > ROTATE_AT) {
            Disk.io(() -> Files.move(log, Path.of(log + ".1"), StandardCopyOption.REPLACE_EXISTING));
        }
        return log.toFile().length();
    }

    /** At most {@code count} lines from the end, none from before the byte at {@code offset}. */
    public static List<String> lastLines(Path log, long offset, int count) {
        var lines = Disk.io(() -> {
            try (var in = Files.newInputStream(log)) {
                in.skipNBytes(Math.max(offset, Files.size(log) - TAIL_BYTES));
                return new String(in.readAllBytes(), UTF_8).lines().toList();
            }
        });
        return lines.subList(Math.max(0, lines.size() - count), lines.size());
    }
}
