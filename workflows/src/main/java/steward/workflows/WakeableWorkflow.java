package steward.workflows;

import static java.util.Objects.requireNonNull;

import io.temporal.workflow.CancellationScope;
import io.temporal.workflow.Promise;
import io.temporal.workflow.TimerOptions;
import io.temporal.workflow.Workflow;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicReference;
import steward.domain.work.Wait;
import steward.domain.work.WorkStatus;

/** Sleeping, waking and the status query. */
abstract class WakeableWorkflow implements Wakeable {
    private boolean woken;
    private WorkStatus status = new WorkStatus("starting", null, null);

    @Override
    public final void wake() {
        woken = true;
    }

    @Override
    public final WorkStatus status() {
        return status;
    }

    /** Call before reading the facts: a signal that arrives during the read then cuts the next sleep short. */
    final void lookAgain(String phase) {
        woken = false;
        enter(phase);
    }

    final void enter(String phase) {
        status = new WorkStatus(phase, null, null);
    }

    final boolean wokenWithin(Duration time) {
        return Workflow.await(time, () -> woken);
    }

    final void sleep(String phase, Wait wait) {
        Instant until = wait.until();
        status = new WorkStatus(phase, wait.on(), until == null ? null : until.toString());
        if (woken) {
            return;
        }
        if (until == null) {
            Workflow.await(() -> woken);
            return;
        }
        var delay = Duration.ofMillis(Math.max(1, until.toEpochMilli() + 1 - Workflow.currentTimeMillis()));
        var timer = new AtomicReference<Promise<Boolean>>();
        CancellationScope timerScope = Workflow.newCancellationScope(() -> timer.set(Workflow.newTimer(
                        delay, TimerOptions.newBuilder().setSummary(wait.on()).build())
                .handle((_, _) -> true)));
        timerScope.run();
        Workflow.await(() -> woken || requireNonNull(timer.get()).isCompleted());
        timerScope.cancel();
    }
}
