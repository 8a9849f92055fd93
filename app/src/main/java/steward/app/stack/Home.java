package steward.app.stack;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Supplier;
import steward.dispatch.settings.Settings;

/** The data folder. Naming a path in it creates nothing. */
public record Home(Path root) {
    private static final SecureRandom RANDOM = new SecureRandom();

    public static Home of(Settings settings) {
        var folder = settings.find("STEWARD_HOME").orElse("~/.steward");
        var path = folder.startsWith("~/") ? Host.userHome().resolve(folder.substring(2)) : Path.of(folder);
        return new Home(path.toAbsolutePath().normalize());
    }

    public Path envFile() {
        return root.resolve(".env");
    }

    public Path log(String name) {
        return root.resolve("logs").resolve(name + ".log");
    }

    Path run(String file) {
        return root.resolve("run").resolve(file);
    }

    Path data(Part part) {
        return root.resolve("data").resolve(part.toString());
    }

    public Optional<String> findSecret(String name) {
        return Disk.read(secretFile(name));
    }

    public Path secretFile(String name) {
        return root.resolve("secrets").resolve(name);
    }

    /** The kept value, made on first use. */
    String secret(String name, Supplier<String> generator) {
        return findSecret(name).orElseGet(() -> {
            var secret = generator.get();
            Disk.write(secretFile(name), secret);
            return secret;
        });
    }

    String password(Part part) {
        return secret(part + "-password", () -> HexFormat.of().formatHex(randomBytes()));
    }

    static byte[] randomBytes() {
        var bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    /** Keeps two commands from starting or stopping the same parts at once. */
    void exclusively(Runnable work) {
        Disk.locked(run("lock"), () -> {
            work.run();
            return this;
        });
    }

    /** A folder that already holds other things keeps its mode, since others may rely on it. Ours in it are closed. */
    void create() {
        Disk.io(() -> {
            try (var entries = Files.list(Disk.privateFolder(root))) {
                boolean onlyOurs = entries.allMatch(envFile()::equals);
                if (onlyOurs && Host.owns(root)) {
                    Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwx------"));
                }
            }
            Disk.privateFolder(root.resolve("run"));
            Disk.privateFolder(root.resolve("logs"));
            return Disk.privateFolder(root.resolve("data"));
        });
    }
}
