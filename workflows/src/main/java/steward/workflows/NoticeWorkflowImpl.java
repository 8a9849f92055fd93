package steward.workflows;

import java.time.Instant;
import steward.domain.work.Wait;
import steward.domain.work.Work;

public final class NoticeWorkflowImpl extends WakeableWorkflow implements NoticeWorkflow {
    private final DeliveryActivities delivery = Stubs.heartbeating(DeliveryActivities.class);

    @Override
    public void deliver(Work notice) {
        while (true) {
            lookAgain("delivering");
            Instant again = delivery.deliverNotice(notice);
            if (again == null) {
                enter("delivered");
                return;
            }
            sleep("held", new Wait("the next try", again));
        }
    }
}
