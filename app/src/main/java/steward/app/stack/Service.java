package steward.app.stack;

import java.time.Duration;
import java.util.List;
import steward.dispatch.Digests;

/** How one process of a stack is launched, checked and stopped. */
abstract class Service {
    private static final Duration START_LIMIT = Duration.ofMinutes(3);

    final Home home;
    final String name;
    final Daemon daemon;

    Service(Home home, String name) {
        this.home = home;
        this.name = name;
        this.daemon = new Daemon(home, name);
    }

    abstract List<Integer> ports();

    /** Its command line must carry the daemon's marker. */
    abstract Program program();

    abstract boolean answers();

    /** Runs before each launch, when the process is known to be down. */
    void prepare() {}

    /** Runs whenever it is found to answer, since the command that launched it may have been interrupted. */
    void configure() {}

    void stop() {
        daemon.stop("TERM");
    }

    /** What must be unchanged for a running process to be left alone. */
    String identity() {
        return program().command().toString();
    }

    final boolean isCurrent() {
        return daemon.runs(fingerprint());
    }

    /** Launches it without waiting, so that several parts can start side by side. Returns the wait. */
    final Runnable launch() {
        prepare();
        var log = Log.fresh(daemon.log());
        var process = daemon.start(program(), fingerprint(), ports());
        return () -> {
            if (!Patience.until(START_LIMIT, () -> !process.isAlive() || answers()) || !process.isAlive()) {
                throw new StackFailure(name + " did not start. The end of " + daemon.log() + ":\n"
                        + String.join("\n", log.newLines(15)));
            }
            configure();
        };
    }

    private String fingerprint() {
        return Digests.ofText(identity());
    }
}
