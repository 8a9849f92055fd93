package steward.features.chat;

import steward.dispatch.Caller;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.domain.Describe;
import steward.domain.Effect;
import steward.domain.Refusal;
import steward.domain.RunId;
import steward.domain.run.ToolNames;
import steward.features.agents.Agent;
import steward.features.agents.Agents;

@Operations
final class HandOver {
    record To(@Describe("An agent's id.") String agent) {}

    record Handed(String agent, RunId runId) {}

    private final Agents agents;
    private final Speakers speakers;

    HandOver(Agents agents, Speakers speakers) {
        this.agents = agents;
        this.speakers = speakers;
    }

    @Operation(
            name = ToolNames.HAND_OVER,
            effect = Effect.READ,
            transactional = true,
            description =
                    "Pass the person's message to one specialist, who answers in your place. This ends your part.")
    Handed handOver(To to, Caller.Agent caller) {
        Agent agent = agents.named(to.agent(), "agent");
        if (agent.id().equals(caller.run().agent())) {
            throw Refusal.invalid("agent", "that is you. Answer, or name another.");
        }
        return new Handed(agent.id(), speakers.handOver(caller, agent).id());
    }
}
