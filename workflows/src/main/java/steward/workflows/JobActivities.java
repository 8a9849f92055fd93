package steward.workflows;

import io.temporal.activity.ActivityInterface;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import steward.domain.work.Work;

@ActivityInterface
public interface JobActivities {
    /** Does the lane's jobs until none is due. Returns when the next one is, or null if there is none. */
    @Nullable
    Instant workOffJobs(Work lane);
}
