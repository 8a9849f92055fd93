package steward.activities.models;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import steward.domain.Texts;
import steward.domain.model.Message;
import steward.domain.model.ToolSpec;
import tools.jackson.databind.JsonNode;

/**
 * One request to one model.
 *
 * @param sight the conversation as it was journalled; {@link History} makes it fit to send
 */
record Prompt(
        Route route,
        String issuer,
        ModelFacts facts,
        Set<Quirk> quirks,
        String system,
        List<ToolSpec> tools,
        Sight sight,
        int outputCap) {
    List<Message> messages() {
        return sight.messages();
    }

    /** What this model signed in the reply: a missing node if it signed nothing, or another model wrote the reply. */
    JsonNode signedIn(Message.Reply reply) {
        Message.Signed signed = reply.signed();
        return signed != null && signed.issuer().equals(issuer)
                ? Wire.JSON.readTree(signed.opaque())
                : Wire.JSON.missingNode();
    }

    Optional<String> effort() {
        return Optional.ofNullable(facts.effort()).map(Texts::word);
    }
}
