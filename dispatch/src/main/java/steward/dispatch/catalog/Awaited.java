package steward.dispatch.catalog;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The result of an operation that may have to wait. It is called again, with the same step, each time its run wakes. */
public sealed interface Awaited<R> {
    record Ready<R>(R result) implements Awaited<R> {}

    /** @param until when to ask again even if nothing wakes the run */
    record NotYet<R>(String waitingOn, @Nullable Instant until) implements Awaited<R> {}
}
