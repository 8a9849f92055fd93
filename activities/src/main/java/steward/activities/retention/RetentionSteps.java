package steward.activities.retention;

import io.temporal.activity.Activity;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;
import steward.features.retention.Sweep;
import steward.workflows.RetentionActivities;

@Component
@Profile("worker")
final class RetentionSteps implements RetentionActivities {
    private final Sweep sweep;

    RetentionSteps(Sweep sweep) {
        this.sweep = sweep;
    }

    @Override
    public void forgetOldRecords() {
        sweep.run(workspace -> Activity.getExecutionContext().heartbeat(workspace.toString()));
    }
}
