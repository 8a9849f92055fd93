package steward.features.chat;

import java.util.List;
import java.util.Optional;
import steward.domain.ApprovalId;
import tools.jackson.databind.JsonNode;

/**
 * What a client of the UI message stream can do, and what it says that it has of the reply already. The latter only
 * decides what it is sent.
 *
 * @param canReset whether it knows the chunk {@code reset-step}, as version 7 does and version 6 does not
 */
public record UiClient(boolean canReset, List<JsonNode> parts) {
    boolean hasStep(String stepId) {
        return parts.stream()
                .anyMatch(part ->
                        part.at("/providerMetadata/steward/step").asString("").equals(stepId)
                                || callOf(part).startsWith(stepId + "."));
    }

    boolean hasCall(String callId) {
        return part(callId).isPresent();
    }

    boolean hasResult(String callId) {
        return part(callId)
                .filter(part -> part.path("state").asString("").startsWith("output-"))
                .isPresent();
    }

    boolean hasApproval(ApprovalId id) {
        return parts.stream()
                .anyMatch(part -> part.at("/approval/id").asString("").equals(id.toString()));
    }

    public Optional<JsonNode> part(String callId) {
        return parts.stream().filter(part -> callOf(part).equals(callId)).findFirst();
    }

    private static String callOf(JsonNode part) {
        return part.path("toolCallId").asString("");
    }
}
