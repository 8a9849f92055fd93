package steward.activities;

import io.temporal.activity.Activity;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;
import steward.dispatch.jobs.JobRunner;
import steward.domain.work.Work;
import steward.workflows.JobActivities;

@Component
@Profile("worker")
final class JobSteps implements JobActivities {
    private final Heartbeats heartbeats;
    private final JobRunner runner;

    JobSteps(Heartbeats heartbeats, JobRunner runner) {
        this.heartbeats = heartbeats;
        this.runner = runner;
    }

    @Override
    public @Nullable Instant workOffJobs(Work lane) {
        return heartbeats.during(lane, () -> {
            try {
                return runner.workOff(lane);
            } catch (InterruptedException stopping) {
                Thread.currentThread().interrupt();
                throw Activity.wrap(stopping);
            }
        });
    }
}
