package steward.workflows;

import io.temporal.common.SearchAttributeKey;
import io.temporal.common.SearchAttributes;
import java.util.List;
import steward.domain.work.Work;

/** How workflows are found in Temporal. */
public final class Naming {
    public static final String TASK_QUEUE = "steward";

    private static final SearchAttributeKey<String> WORKSPACE = SearchAttributeKey.forKeyword("Workspace");
    private static final SearchAttributeKey<String> AGENT = SearchAttributeKey.forKeyword("Agent");
    private static final SearchAttributeKey<String> MISSION = SearchAttributeKey.forKeyword("Mission");

    private Naming() {}

    /** The keyword search attributes that the namespace must have. */
    public static List<String> searchAttributeNames() {
        return List.of(WORKSPACE.getName(), AGENT.getName(), MISSION.getName());
    }

    public static SearchAttributes searchAttributes(Work work) {
        var attributes =
                SearchAttributes.newBuilder().set(WORKSPACE, work.workspaceId().toString());
        if (work.agent() != null) {
            attributes.set(AGENT, work.agent());
        }
        if (work.missionId() != null) {
            attributes.set(MISSION, work.missionId().toString());
        }
        return attributes.build();
    }
}
