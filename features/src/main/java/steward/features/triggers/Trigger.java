package steward.features.triggers;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import steward.domain.MissionId;
import steward.domain.PersonId;
import steward.domain.run.Bounds;
import steward.features.agents.Casting;
import steward.features.events.Event;
import tools.jackson.databind.node.ObjectNode;

/**
 * A task that waits for events. It starts an agent for each, or wakes a mission.
 *
 * @param trigger the name or pattern of the events
 * @param subscriber the agent that subscribed by itself, if a person did not make it
 */
record Trigger(
        UUID id,
        String trigger,
        ObjectNode filter,
        @Nullable UUID webhookId,
        String instruction,
        @Nullable String actorId,
        List<String> capabilities,
        @Nullable String actorFallback,
        @Nullable MissionId missionId,
        Bounds bounds,
        PersonId personId,
        @Nullable String subscriber,
        Instant createdAt) {
    boolean wants(Event happened) {
        return happened.matches(trigger)
                && (webhookId == null || webhookId.equals(happened.source().id()))
                && Filters.admit(filter, happened);
    }

    Casting.Wanted actor() {
        return new Casting.Wanted(actorId, capabilities, actorFallback);
    }
}
