package steward.features.mcp;

import java.time.Duration;

/** When a call must be over, its handshake and all its pages included. */
record Deadline(Duration allowed, long endNanos) {
    static Deadline after(Duration allowed) {
        return new Deadline(allowed, System.nanoTime() + allowed.toNanos());
    }

    long nanosLeft() {
        return endNanos - System.nanoTime();
    }

    String missed() {
        return "did not answer within " + allowed.toSeconds() + " s.";
    }
}
