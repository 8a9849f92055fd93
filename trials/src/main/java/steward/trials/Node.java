package steward.trials;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import steward.app.stack.Daemon;
import steward.app.stack.Patience;
import steward.app.stack.StackFailure;

/** One process of a {@link Cluster}. Each starts on its own, so that restarts overlap. */
public final class Node {
    private static final int STARTS = 10;

    private final String name;
    private final Daemon daemon;
    private final Runnable start;
    private final Runnable stop;
    private volatile CompletableFuture<Void> comingBack = CompletableFuture.completedFuture(null);
    private volatile boolean closed;

    Node(String name, Daemon daemon, Runnable start, Runnable stop) {
        this.name = name;
        this.daemon = daemon;
        this.start = start;
        this.stop = stop;
    }

    public String name() {
        return name;
    }

    public Daemon daemon() {
        return daemon;
    }

    public boolean isUp() {
        return comingBack.isDone();
    }

    /** Throws if it could not be started. */
    public void awaitUp() {
        comingBack.join();
    }

    /** {@code kill -9} now, and a new start in the background after this long. */
    public void kill(Duration downtime) {
        requireAlive();
        daemon.kill();
        startAfter(downtime);
    }

    /** SIGSTOP now, and SIGCONT in the background after this long. */
    public void freeze(Duration time) {
        requireAlive();
        daemon.signal("STOP");
        comeBack(time, () -> daemon.signal("CONT"));
    }

    /** A server gives up if its database stays away while it starts, so this tries again as a supervisor would. */
    void startAfter(Duration delay) {
        comeBack(delay, () -> {
            for (int tries = 1; !closed; tries++) {
                try {
                    start.run();
                    return;
                } catch (StackFailure failure) {
                    if (tries == STARTS) {
                        throw failure;
                    }
                }
            }
        });
    }

    void close() {
        closed = true;
        do {
            daemon.kill();
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
        } while (!isUp() || daemon.pid().isPresent());
        stop.run();
    }

    private void requireAlive() {
        awaitUp();
        if (daemon.pid().isEmpty()) {
            throw new IllegalStateException(name + " died by itself. Read " + daemon.log());
        }
    }

    private void comeBack(Duration delay, Runnable how) {
        comingBack = CompletableFuture.runAsync(
                () -> {
                    Patience.until(delay, () -> closed);
                    how.run();
                },
                Thread::startVirtualThread);
    }
}
