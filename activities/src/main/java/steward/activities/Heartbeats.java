package steward.activities;

import io.temporal.activity.Activity;
import io.temporal.activity.ActivityExecutionContext;
import io.temporal.client.ActivityCompletionException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.db.Database;
import steward.domain.work.Work;

/** Runs an activity's work in its workspace, and tells Temporal from a timer that the worker is alive. */
@Component
public final class Heartbeats {
    /** Work that ends sooner costs no heartbeat. The worker throttles them further. */
    private static final Duration INTERVAL = Duration.ofSeconds(1);

    private final Database db;

    Heartbeats(Database db) {
        this.db = db;
    }

    public <T extends @Nullable Object> T during(Work work, Supplier<T> activity) {
        return during(work, work::label, activity);
    }

    /** @param step what the Temporal UI shows as the heartbeat's details */
    public <T extends @Nullable Object> T during(Work work, Supplier<String> step, Supplier<T> activity) {
        ActivityExecutionContext context = Activity.getExecutionContext();
        // Not an interrupt: that would cancel a heartbeat while Temporal stores it, and Temporal is slow to recover
        // from that.
        var ended = new CountDownLatch(1);
        Thread.startVirtualThread(() -> beat(context, step, ended));
        try {
            return db.in(work.workspaceId(), activity);
        } finally {
            ended.countDown();
        }
    }

    private static void beat(ActivityExecutionContext context, Supplier<String> step, CountDownLatch ended) {
        try {
            while (!ended.await(INTERVAL.toMillis(), TimeUnit.MILLISECONDS)) {
                context.heartbeat(step.get());
            }
        } catch (InterruptedException | ActivityCompletionException _) {
            // Temporal has given the work to another attempt. The database fences this one.
        }
    }
}
