package steward.app.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** A part's log file, and how far it has been read. */
public final class Log {
    private static final long ROTATE_AT = 20 << 20;
    private static final long MOST_AT_ONCE = 4 << 20;

    private final Path file;
    private long position;

    public Log(Path file) {
        this.file = file;
    }

    /** For a process about to start: sets a large log aside, in place of the one before, and skips what is there. */
    static Log fresh(Path file) {
        if (file.toFile().length() > ROTATE_AT) {
            Disk.io(() -> Files.move(file, Path.of(file + ".1"), StandardCopyOption.REPLACE_EXISTING));
        }
        var log = new Log(file);
        log.position = file.toFile().length();
        return log;
    }

    /** The last {@code count} of the lines written since the previous call. */
    public List<String> newLines(int count) {
        long size = file.toFile().length();
        long start = Math.max(size < position ? 0 : position, size - MOST_AT_ONCE);
        position = size;
        if (start == size) {
            return List.of();
        }
        var lines = Disk.io(() -> {
            try (var in = Files.newInputStream(file)) {
                in.skipNBytes(start);
                return new String(in.readNBytes((int) (size - start)), UTF_8)
                        .lines()
                        .toList();
            }
        });
        return lines.subList(Math.max(0, lines.size() - count), lines.size());
    }
}
