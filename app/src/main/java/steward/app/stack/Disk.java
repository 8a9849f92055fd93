package steward.app.stack;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/** The few file operations that a stack needs, private to the user and safe against a crash half way. */
public final class Disk {
    private static final ConcurrentMap<Path, Object> MONITORS = new ConcurrentHashMap<>();

    private Disk() {}

    interface Io<T> {
        T run() throws IOException;
    }

    static <T> T io(Io<T> work) {
        try {
            return work.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Path privateFolder(Path folder) {
        var ownerOnly = PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"));
        return io(() -> Files.createDirectories(folder, ownerOnly));
    }

    static Optional<String> read(Path file) {
        return io(() -> {
            try {
                return Optional.of(Files.readString(file).strip());
            } catch (NoSuchFileException _) {
                return Optional.empty();
            }
        });
    }

    /** Readers see the old text or the new. Like every temporary file, the result has mode 0600. */
    static void write(Path file, String text) {
        io(() -> {
            var draft = Files.createTempFile(privateFolder(file.resolve("..").normalize()), ".", ".draft");
            Files.writeString(draft, text + "\n", StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            return Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        });
    }

    public static void remove(Path path) {
        io(() -> {
            if (Files.exists(path)) {
                MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
            }
            return path;
        });
    }

    /** Keeps other threads and processes out; may be nested. The kernel lets go of the lock when its holder dies. */
    static <T> T locked(Path lockFile, Io<T> work) {
        var monitor = MONITORS.computeIfAbsent(lockFile, _ -> new Object());
        if (Thread.holdsLock(monitor)) {
            return io(work);
        }
        synchronized (monitor) {
            return io(() -> {
                try (var channel = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                        var _ = channel.lock()) {
                    return work.run();
                }
            });
        }
    }
}
