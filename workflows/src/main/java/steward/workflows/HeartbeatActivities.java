package steward.workflows;

import io.temporal.activity.ActivityInterface;

@ActivityInterface
public interface HeartbeatActivities {
    /** Each goes on as a job and perhaps a run, so no workspace can hold up the next tick. */
    void beginHeartbeats();
}
