package steward.workflows;

import io.temporal.activity.ActivityInterface;
import java.util.List;
import org.jspecify.annotations.Nullable;
import steward.domain.work.Wait;
import steward.domain.work.Work;

@ActivityInterface
public interface RunActivities {
    /** Runs the agent's loop from its journal until it ends, must wait, or has children to start. */
    Progress advanceRun(Work run);

    void cancelRun(Work run);

    /**
     * Where a run stands.
     *
     * @param children the run's open child runs and approvals, started or not
     * @param waiting null when the run has ended or can go straight on
     */
    record Progress(
            boolean ended, List<Work> children, @Nullable Wait waiting) {
        public static final Progress ENDED = new Progress(true, List.of(), null);
    }
}
