package steward.workflows;

public final class HeartbeatWorkflowImpl extends WakeableWorkflow implements HeartbeatWorkflow {
    private final HeartbeatActivities workspaces = Stubs.heartbeating(HeartbeatActivities.class);

    @Override
    public void beat() {
        enter("beating");
        workspaces.beginHeartbeats();
        enter("ended");
    }
}
