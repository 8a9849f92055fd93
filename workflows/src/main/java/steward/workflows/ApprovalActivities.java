package steward.workflows;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import io.temporal.activity.ActivityInterface;
import java.time.Instant;
import steward.domain.work.Wait;
import steward.domain.work.Work;

@ActivityInterface
public interface ApprovalActivities {
    /** Expires the approval if it is overdue, carries its action out if it is approved, and says where it stands. */
    Standing settleApproval(Work approval);

    void withdrawApproval(Work approval);

    /** Notes that the workflow has nothing left to do. */
    void closeApproval(Work approval);

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
    @JsonSubTypes({
        @JsonSubTypes.Type(Standing.Undecided.class),
        @JsonSubTypes.Type(Standing.Held.class),
        @JsonSubTypes.Type(Standing.Settled.class)
    })
    sealed interface Standing {
        @JsonTypeName("undecided")
        record Undecided(Instant expiresAt) implements Standing {}

        /** Approved, but paused, between two tries, or waiting for a receipt. */
        @JsonTypeName("held")
        record Held(Wait waiting) implements Standing {}

        @JsonTypeName("settled")
        record Settled(String outcome) implements Standing {}
    }
}
