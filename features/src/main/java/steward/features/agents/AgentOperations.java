package steward.features.agents;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import steward.dispatch.catalog.Capability;
import steward.dispatch.catalog.Catalog;
import steward.dispatch.catalog.NoInput;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.dispatch.db.Listing;
import steward.dispatch.db.Page;
import steward.dispatch.models.Models;
import steward.domain.Describe;
import steward.domain.Effect;
import steward.domain.Refusal;
import steward.domain.Role;
import steward.domain.Texts;

@Operations
final class AgentOperations {
    private static final int FOUND = 8;

    record Named(String id) {}

    record Query(
            @Describe("The work to be done, in a few words.")
            String query) {}

    record Colleague(String agent, String job) {}

    private final Agents agents;
    private final Catalog catalog;
    private final Models models;

    AgentOperations(Agents agents, Catalog catalog, Models models) {
        this.agents = agents;
        this.catalog = catalog;
        this.models = models;
    }

    @Operation(
            name = "create_agent",
            effect = Effect.OWNER,
            role = Role.OWNER,
            route = "POST /agents",
            description = "Add an agent, and grant it tools.")
    Agent create(Agent agent) {
        agents.save(checked(agent), false);
        return agent;
    }

    @Operation(
            name = "replace_agent",
            effect = Effect.OWNER,
            role = Role.OWNER,
            route = "PUT /agents/{id}",
            description = "Replace an agent's definition. Open runs keep the one that they started with.")
    Agent replace(Agent agent) {
        agents.save(checked(agent), true);
        return agent;
    }

    @Operation(
            name = "delete_agent",
            effect = Effect.OWNER,
            role = Role.OWNER,
            route = "DELETE /agents/{id}",
            description = "Hide an agent. Its history stays.")
    Agent delete(Named named) {
        Agent agent = get(named);
        agents.hide(agent);
        return agent;
    }

    @Operation(
            name = "seed_agents",
            effect = Effect.OWNER,
            role = Role.OWNER,
            route = "POST /agents/seed",
            description = "Install the built-in agents that are missing. The owner's edits are kept.")
    Agents.Seeded seed(NoInput none) {
        return agents.seed();
    }

    @Operation(
            name = "get_agent",
            effect = Effect.READ,
            route = "GET /agents/{id}",
            description = "Read an agent by its id or an alias.")
    Agent get(Named named) {
        return agents.find(named.id()).orElseThrow(() -> Refusal.notFound("agent", Texts.shorten(named.id(), 80)));
    }

    @Operation(
            name = "list_agents",
            effect = Effect.READ,
            route = "GET /agents",
            description = "List the agents, by id.")
    Page<Agent> list(Listing.All all) {
        return agents.list(all);
    }

    @Operation(
            name = "find_agents",
            effect = Effect.READ,
            description = "Find the agents whose jobs best fit some work.")
    List<Colleague> find(Query query) {
        return agents.search(query.query(), FOUND).stream()
                .map(agent -> new Colleague(agent.id(), requireNonNullElse(agent.description(), agent.name())))
                .toList();
    }

    private Agent checked(Agent agent) {
        Agent.orNone(agent.tools()).forEach(tool -> requireTool("tools", tool));
        Agent.orNone(agent.moreTools()).stream()
                .filter(tool -> !tool.endsWith("*"))
                .forEach(tool -> requireTool("more_tools", tool));
        agent.otherNames().stream()
                .filter(alias -> !alias.matches("[a-z][a-z0-9_]{0,63}"))
                .findAny()
                .ifPresent(_ -> {
                    throw Refusal.invalid("aliases", "each must be a name in snake_case, of at most 64 characters.");
                });
        if (agent.model() != null) {
            // A model whose key is not set yet is fine. A malformed name is refused.
            var _ = models.describeIfSet(agent.model());
        }
        return agent;
    }

    private void requireTool(String field, String name) {
        Capability tool = catalog.find(name)
                .orElseThrow(() -> Refusal.invalid(
                        field, "there is no tool '" + Texts.shorten(name, 80) + "'. GET /api/v1/tools lists them."));
        if (!tool.forAgents()) {
            throw Refusal.invalid(field, "'" + name + "' is for people only, and cannot be given to an agent.");
        }
    }
}
