package steward.workflows;

import io.temporal.activity.ActivityInterface;
import org.jspecify.annotations.Nullable;
import steward.domain.work.Wait;
import steward.domain.work.Work;

@ActivityInterface
public interface ScheduleActivities {
    /** Returns what to wait for next, or null once the schedule needs no workflow. */
    @Nullable
    Wait fireIfDue(Work schedule);

    void pauseSchedule(Work schedule);
}
