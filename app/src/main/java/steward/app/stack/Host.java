package steward.app.stack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Splitter;
import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What differs between the machines and users that run a stack. */
final class Host {
    static final boolean LINUX = System.getProperty("os.name").equals("Linux");
    private static final long UID = new UnixSystem().getUid();
    static final boolean ROOT = UID == 0;

    private Host() {}

    static Path userHome() {
        return Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")));
    }

    static boolean owns(Path path) throws IOException {
        return Files.getAttribute(path, "unix:uid") instanceof Integer owner && owner == UID;
    }

    static Optional<Path> program(String name) {
        return Splitter.on(':')
                .omitEmptyStrings()
                .splitToStream(System.getenv().getOrDefault("PATH", "") + ":/usr/bin:/bin")
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** Put before a command, this gives it a session of its own, out of reach of Ctrl-C and a closing terminal. */
    static List<String> detached() {
        return program("setsid")
                .map(setsid -> List.of(setsid.toString()))
                .orElse(List.of("perl", "-MPOSIX", "-e", "setsid; exec @ARGV", "--"));
    }

    /**
     * Empty for a process that has ended, reaped or not. {@link ProcessHandle#info} will not do: it drops the titles
     * that PostgreSQL and Valkey give themselves.
     */
    static String commandLine(long pid) {
        if (!LINUX) {
            return Program.of(List.of("ps", "-ww", "-o", "args=", "-p", Long.toString(pid)))
                    .attempt()
                    .output();
        }
        try {
            return Files.readString(Path.of("/proc/" + pid + "/cmdline"), ISO_8859_1);
        } catch (IOException _) {
            return "";
        }
    }
}
