package steward.activities;

import io.temporal.activity.Activity;
import io.temporal.activity.ActivityExecutionContext;
import io.temporal.client.ActivityCompletionException;
import java.time.Duration;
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
        Thread timer = Thread.startVirtualThread(() -> beat(context, step));
        try {
            return db.in(work.workspaceId(), activity);
        } finally {
            timer.interrupt();
        }
    }

    private static void beat(ActivityExecutionContext context, Supplier<String> step) {
        try {
            while (true) {
                Thread.sleep(INTERVAL);
                context.heartbeat(step.get());
            }
        } catch (InterruptedException | ActivityCompletionException _) {
            // The work has ended, or Temporal has given it to another attempt. The database fences this one.
        }
    }
}
