package steward.workflows;

public final class RetentionWorkflowImpl extends WakeableWorkflow implements RetentionWorkflow {
    private final RetentionActivities records = Stubs.heartbeating(RetentionActivities.class);

    @Override
    public void sweep() {
        enter("sweeping");
        records.forgetOldRecords();
        enter("ended");
    }
}
