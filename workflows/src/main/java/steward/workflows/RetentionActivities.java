package steward.workflows;

import io.temporal.activity.ActivityInterface;

@ActivityInterface
public interface RetentionActivities {
    void forgetOldRecords();
}
