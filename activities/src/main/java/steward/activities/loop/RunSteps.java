package steward.activities.loop;

import io.temporal.activity.Activity;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;
import steward.activities.Heartbeats;
import steward.dispatch.db.Database;
import steward.dispatch.runs.Attempt;
import steward.dispatch.runs.Attempts;
import steward.dispatch.runs.Fenced;
import steward.dispatch.runs.Runs;
import steward.dispatch.work.Outbox;
import steward.domain.RunId;
import steward.domain.mission.Progress;
import steward.domain.work.Wait;
import steward.domain.work.Work;
import steward.features.chat.Drafts;
import steward.features.collaboration.Delegations;
import steward.workflows.RunActivities;

/** Claims a run, lets the loop take it as far as it can go, and stores where that is. */
@Component
@Profile("worker")
final class RunSteps implements RunActivities {
    private static final Logger LOG = LoggerFactory.getLogger(RunSteps.class);
    private static final int FAULTS_TOLERATED = 5;

    private final Heartbeats heartbeats;
    private final Attempts attempts;
    private final AgentLoop loop;
    private final Runs runs;
    private final Outbox outbox;
    private final Delegations delegations;
    private final Drafts drafts;

    RunSteps(
            Heartbeats heartbeats,
            Attempts attempts,
            AgentLoop loop,
            Runs runs,
            Outbox outbox,
            Delegations delegations,
            Drafts drafts) {
        this.drafts = drafts;
        this.heartbeats = heartbeats;
        this.attempts = attempts;
        this.loop = loop;
        this.runs = runs;
        this.outbox = outbox;
        this.delegations = delegations;
    }

    @Override
    public Progress advanceRun(Work run) {
        var id = new RunId(run.id());
        var step = new AtomicReference<>("starting");
        boolean lastChance = Activity.getExecutionContext().getInfo().getAttempt() >= FAULTS_TOLERATED;
        return heartbeats.during(run, () -> String.valueOf(step.get()), () -> {
            try {
                Progress progress = attempts.claim(
                                id, attempt -> conclude(attempt, advance(attempt, step::set, lastChance)))
                        .orElse(Progress.ENDED);
                if (progress.ended()) {
                    delegations.passOnLateResults(id);
                }
                return progress;
            } catch (Fenced _) {
                return new Progress(false, List.of(), null);
            }
        });
    }

    @Override
    public void cancelRun(Work run) {
        heartbeats.during(run, () -> {
            runs.cancel(new RunId(run.id()), "Cancelled by an operator in Temporal.");
            return true;
        });
    }

    /** An outage is retried for as long as it lasts. A fault of our own that keeps coming back ends the run, so that it cannot hang. */
    private Stop advance(Attempt attempt, Consumer<String> onStep, boolean lastChance) {
        try {
            return loop.advance(attempt, onStep);
        } catch (RuntimeException fault) {
            if (fault instanceof Fenced || Database.isOutage(fault) || !lastChance) {
                throw fault;
            }
            LOG.error("Run {} keeps failing", attempt.run().id(), fault);
            return new Stop.Failed("Stopped by an internal fault. The server's log has the details.");
        }
    }

    private Progress conclude(Attempt attempt, Stop stop) {
        switch (stop) {
            case Stop.Answered(var output) -> runs.complete(attempt, output);
            case Stop.Failed(var reason) -> runs.fail(attempt, reason);
            case Stop.Skipped(var reason) -> runs.cancel(attempt.run().id(), reason);
            case Stop.Waiting(var wait) -> {
                return park(attempt, wait);
            }
            case Stop.Again() -> {
                return park(attempt, null);
            }
        }
        return Progress.ENDED;
    }

    private Progress park(Attempt attempt, @Nullable Wait wait) {
        runs.park(attempt, wait);
        drafts.changed(attempt.run().scope());
        return new Progress(false, outbox.childrenOf(attempt.run().id()), wait);
    }
}
