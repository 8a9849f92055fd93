package steward.workflows;

import io.temporal.activity.ActivityOptions;
import io.temporal.common.RetryOptions;
import io.temporal.workflow.Workflow;
import java.time.Duration;

/** The option sets for activities. All may be repeated safely, so all retry until the fault is mended. */
final class Stubs {
    private Stubs() {}

    /** A few database statements. */
    static <T> T brief(Class<T> activities) {
        return Workflow.newActivityStub(
                activities,
                retrying().setStartToCloseTimeout(Duration.ofSeconds(10)).build());
    }

    /** Work of any length that heartbeats, so that a dead worker is noticed within seconds. */
    static <T> T heartbeating(Class<T> activities) {
        return Workflow.newActivityStub(
                activities,
                retrying()
                        .setStartToCloseTimeout(Duration.ofHours(12))
                        .setHeartbeatTimeout(Duration.ofSeconds(10))
                        .build());
    }

    private static ActivityOptions.Builder retrying() {
        return ActivityOptions.newBuilder()
                .setRetryOptions(RetryOptions.newBuilder()
                        .setInitialInterval(Duration.ofMillis(500))
                        .setMaximumInterval(Duration.ofSeconds(15))
                        .build());
    }
}
