package steward.workflows;

import io.temporal.activity.ActivityInterface;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import steward.domain.work.Work;

/** Messages to paired people. A channel's trouble is never thrown: it must not hold up a decision made elsewhere. */
@ActivityInterface
public interface DeliveryActivities {
    /**
     * Brings people's cards up to date with the approval: sends those not yet sent, reminds when that is due, and
     * shows the decision and the outcome. Returns when to call again, or null if only a change calls for that.
     */
    @Nullable
    Instant showCard(Work approval);

    /** Sends the notice to those who have not had it. Returns when to try again, or null once it is done and closed. */
    @Nullable
    Instant deliverNotice(Work notice);
}
