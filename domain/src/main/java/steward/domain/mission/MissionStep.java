package steward.domain.mission;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import steward.domain.work.Wait;

/** What a mission does next. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(MissionStep.OpenCycle.class),
    @JsonSubTypes.Type(MissionStep.ReportCycle.class),
    @JsonSubTypes.Type(MissionStep.Rest.class),
    @JsonSubTypes.Type(MissionStep.End.class)
})
public sealed interface MissionStep {
    @JsonTypeName("open_cycle")
    record OpenCycle(int cycle) implements MissionStep {}

    @JsonTypeName("report_cycle")
    record ReportCycle(int cycle) implements MissionStep {}

    @JsonTypeName("rest")
    record Rest(String phase, Wait waiting) implements MissionStep {}

    @JsonTypeName("end")
    record End(Ending ending) implements MissionStep {}
}
