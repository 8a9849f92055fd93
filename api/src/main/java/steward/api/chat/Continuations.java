package steward.api.chat;

import java.util.List;
import org.springframework.stereotype.Component;
import steward.dispatch.Caller;
import steward.dispatch.Dispatcher;
import steward.dispatch.Json;
import steward.dispatch.approvals.Approval;
import steward.domain.Refusal;
import steward.features.chat.Turn;
import steward.features.chat.TurnEvent;
import steward.features.chat.Turns;
import steward.features.chat.UiClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Takes a person's decisions and answers from a reply that their client has posted back. */
@Component
final class Continuations {
    private final Turns turns;
    private final Dispatcher dispatcher;

    Continuations(Turns turns, Dispatcher dispatcher) {
        this.turns = turns;
        this.dispatcher = dispatcher;
    }

    /** Only the turn's own pending cards are looked for, and only the decision is taken from the client's copy. */
    void decide(Caller.Person person, Turn turn, List<JsonNode> parts) {
        var client = new UiClient(false, parts);
        for (TurnEvent.Asked asked : turns.asking(person, turn)) {
            try {
                client.part(asked.callId()).ifPresent(part -> decide(person, asked.card(), part));
            } catch (Refusal refusal) {
                // Someone else was first. The stream shows what came of it.
                if (refusal.kind() != Refusal.Kind.CONFLICT) {
                    throw refusal;
                }
            }
        }
    }

    private void decide(Caller.Person person, Approval card, JsonNode part) {
        ObjectNode arguments = Json.object().put("id", card.id().toString());
        JsonNode approval = part.path("approval");
        if (card.kind() == Approval.Kind.QUESTION) {
            if (part.hasNonNull("output")) {
                JsonNode output = part.path("output");
                dispatcher.call(
                        "answer_question",
                        arguments.set("answer", output.has("answer") ? output.path("answer") : output),
                        person,
                        null);
            }
        } else if (approval.path("id").equals(arguments.path("id"))
                && approval.path("approved").isBoolean()) {
            arguments.put("decision", approval.path("approved").booleanValue() ? "approve" : "reject");
            if (approval.hasNonNull("reason")) {
                arguments.set("note", approval.path("reason"));
            }
            dispatcher.call("decide_approval", arguments, person, null);
        }
    }
}
