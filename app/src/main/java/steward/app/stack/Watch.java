package steward.app.stack;

import com.google.common.primitives.Longs;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import steward.dispatch.settings.BadSetting;

/** Restarts a deployment's parts as they die, until it is taken down or another watch takes over. */
public final class Watch {
    private static final Duration INTERVAL = Duration.ofSeconds(1);
    private static final Duration RETRY_AFTER = Duration.ofSeconds(15);

    private final Deployment deployment;
    private final Consumer<String> progress;
    private final String claim = claimOf(ProcessHandle.current().pid());

    public Watch(Deployment deployment, Consumer<String> progress) {
        this.deployment = deployment;
        this.progress = progress;
        Disk.write(claimFile(deployment.home()), claim);
    }

    static Path claimFile(Home home) {
        return home.run("watch");
    }

    /** The pid of another living process that watches this folder. */
    static Optional<Long> other(Home home) {
        return Disk.read(claimFile(home))
                .flatMap(claim -> Optional.ofNullable(Longs.tryParse(claim.split(" ", 2)[0]))
                        .filter(pid -> claimOf(pid).equals(claim)))
                .filter(pid -> pid != ProcessHandle.current().pid());
    }

    /** The command line tells the process from a later one with its pid. */
    private static String claimOf(long pid) {
        return pid + " " + Host.commandLine(pid).hashCode();
    }

    public boolean isInCharge() {
        return Disk.read(claimFile(deployment.home())).equals(Optional.of(claim));
    }

    public void run() {
        while (isInCharge()) {
            try {
                deployment.home().exclusively(this::repair);
                Uninterruptibles.sleepUninterruptibly(INTERVAL);
            } catch (StackFailure | BadSetting | UncheckedIOException e) {
                progress.accept(e.getMessage() + "\nTrying again in " + RETRY_AFTER.toSeconds() + " seconds.");
                Patience.until(RETRY_AFTER, () -> !isInCharge());
            }
        }
    }

    private void repair() {
        var dead = deployment.parts().stream()
                .filter(part -> deployment.daemon(part).pid().isEmpty())
                .toList();
        // Asked again under the lock: what `down` has just stopped must stay stopped.
        if (!dead.isEmpty() && isInCharge()) {
            dead.forEach(part -> progress.accept(part + " has died"));
            deployment.up();
            progress.accept("Steward is healthy again");
        }
    }
}
