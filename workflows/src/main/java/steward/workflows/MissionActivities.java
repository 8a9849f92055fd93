package steward.workflows;

import io.temporal.activity.ActivityInterface;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import steward.domain.mission.MissionStep;
import steward.domain.work.Work;

@ActivityInterface
public interface MissionActivities {
    MissionStep nextMissionStep(Work mission);

    /** Creates the cycle's lead run, unless it exists, and returns it if it is open. */
    List<Work> openCycle(Work mission, int cycle);

    void reportCycle(Work mission, int cycle);

    /** Stops what is still open and sends the final report. Returns false if steering has given it more to do. */
    boolean endMission(Work mission);

    void orderMission(Work mission, Order order);

    /** An operator's signal. The id keeps a repeated activity from steering twice. */
    record Order(UUID id, Verb verb, @Nullable String text) {
        public enum Verb {
            PAUSE,
            RESUME,
            STEER,
            CANCEL
        }
    }
}
