package steward.app.stack;

import static java.util.stream.Collectors.joining;

import com.google.common.primitives.Longs;
import java.io.File;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import steward.dispatch.Digests;

/**
 * A background process known by its pid file. Pids are reused, so a process counts as this one only while its command
 * line also carries the marker.
 */
public final class Daemon {
    private static final Duration GRACE = Duration.ofSeconds(30);

    private final Home home;
    private final String name;

    Daemon(Home home, String name) {
        this.home = home;
        this.name = name;
    }

    /** Unique to this data folder and name, however the folder's path is spelled. */
    String marker() {
        var folder = Disk.io(() -> home.root().toRealPath()) + "/" + name;
        return "steward-" + Digests.ofText(folder).substring(0, 16);
    }

    public Optional<Long> pid() {
        return Disk.read(pidFile()).map(Longs::tryParse).filter(this::carriesMarker);
    }

    public Path log() {
        return home.log(name);
    }

    boolean carriesMarker(long pid) {
        return Host.commandLine(pid).contains(marker());
    }

    /** Whether it runs, and was started from what this fingerprint stands for. */
    boolean runs(String fingerprint) {
        return pid().isPresent() && Disk.read(home.run(name + ".fingerprint")).equals(Optional.of(fingerprint));
    }

    /** Whether it runs and was started on this port, among others. */
    boolean holds(int port) {
        return ports().contains(port);
    }

    /** The ports that it was started on, which today's settings may no longer name. None unless it runs. */
    public List<Integer> ports() {
        return pid().flatMap(_ -> Disk.read(home.run(name + ".ports"))).stream()
                .flatMap(String::lines)
                .map(Integer::valueOf)
                .toList();
    }

    Process start(Program program, String fingerprint, List<Integer> ports) {
        Disk.write(
                home.run(name + ".ports"), ports.stream().map(String::valueOf).collect(joining("\n")));
        Disk.write(home.run(name + ".fingerprint"), fingerprint);
        var process = Disk.io(() -> program.builder()
                .command(Stream.concat(Host.detached().stream(), program.command().stream())
                        .toList())
                .redirectInput(new File("/dev/null"))
                .redirectOutput(Redirect.appendTo(log().toFile()))
                .start());
        Disk.write(pidFile(), Long.toString(process.pid()));
        return process;
    }

    /** {@code kill -9}, leaving behind whatever a crash would. */
    public void kill() {
        pid().ifPresent(this::kill);
    }

    void kill(long pid) {
        ProcessHandle.of(pid).ifPresent(ProcessHandle::destroyForcibly);
        if (!Patience.until(GRACE, () -> !carriesMarker(pid))) {
            throw new StackFailure(name + " (pid " + pid + ") cannot be stopped. Stop it as the user who started it.");
        }
    }

    /** Sends a signal by name, such as STOP or CONT, if the process runs. */
    public void signal(String signal) {
        pid().ifPresent(pid -> Program.of(List.of("/bin/sh", "-c", "kill -s \"$0\" \"$1\"", signal, pid.toString()))
                .attempt());
    }

    void stop(String signal) {
        signal(signal);
        signal("CONT");
        if (!Patience.until(GRACE, () -> pid().isEmpty())) {
            kill();
        }
        Disk.io(() -> Files.deleteIfExists(pidFile()));
    }

    private Path pidFile() {
        return home.run(name + ".pid");
    }
}
