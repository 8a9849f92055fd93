package steward.features.records;

import jakarta.validation.constraints.Size;
import steward.domain.Describe;
import steward.domain.RecordId;

/** Names a record of any kind. */
public record Ref(@Describe("Such as goal.") @Size(max = 80) String kind, RecordId id) {}
