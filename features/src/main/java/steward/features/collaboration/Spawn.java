package steward.features.collaboration;

import com.fasterxml.jackson.annotation.JsonProperty;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import org.jspecify.annotations.Nullable;
import steward.domain.Describe;
import steward.domain.RunId;
import steward.domain.run.RunStatus;

/** The input of {@code spawn_agent}. */
record Spawn(
        @Describe("An agent's id.") String agent,

        @Describe("All that it needs to know: it sees nothing else.") @NotBlank @Size(max = 100_000)
        String task,

        @Describe("A label, to wait for a group.") @Size(max = 100) @Nullable
        String coordinationId,

        @Describe("Wait for its result now.") @JsonProperty("wait") @Nullable
        Boolean waitNow,

        @Describe("The run_id of an earlier spawn. This one starts after it, and is given its result.") @Nullable
        RunId after,

        @Describe("How that one must end; completed by default.") @Nullable
        Condition onlyIf) {

    enum Condition {
        COMPLETED,
        FAILED,
        ENDED;

        boolean holds(RunStatus status) {
            return this == ENDED || name().equals(status.name());
        }
    }
}
