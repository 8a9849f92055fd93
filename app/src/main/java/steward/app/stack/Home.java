package steward.app.stack;

import com.google.common.io.MoreFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import steward.dispatch.settings.Settings;

/** The data folder. Naming a path in it creates nothing. */
public record Home(Path root) {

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

    public Path data(Part part) {
        return root.resolve("data").resolve(part.toString());
    }

    boolean exists() {
        return Files.isDirectory(root.resolve("run"));
    }

    /** The names of the processes that have a pid file. */
    List<String> daemons() {
        return Disk.io(() -> {
            try (var files = Files.list(root.resolve("run"))) {
                return files.filter(file -> file.toString().endsWith(".pid"))
                        .map(MoreFiles::getNameWithoutExtension)
                        .toList();
            }
        });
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
