package steward.features.collaboration;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Caller;
import steward.dispatch.Ids;
import steward.dispatch.catalog.Awaited;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.dispatch.db.Database;
import steward.dispatch.runs.Runs;
import steward.domain.Describe;
import steward.domain.Effect;
import steward.domain.Refusal;
import steward.domain.RunId;
import steward.domain.Texts;
import steward.domain.run.Caps;
import steward.domain.run.RunScope;
import steward.domain.run.ToolNames;
import steward.features.agents.Agent;
import steward.features.agents.Agents;
import steward.features.agents.Briefing;

@Operations
final class CollaborationOperations {
    private static final int OUTPUT_GLIMPSE = 200;

    record Group(
            @Describe("Only the agents spawned with this label.") @Nullable
            String coordinationId) {}

    private final Database db;
    private final Delegations delegations;
    private final Agents agents;
    private final Briefing briefing;
    private final Runs runs;
    private final Clock clock;

    CollaborationOperations(
            Database db, Delegations delegations, Agents agents, Briefing briefing, Runs runs, Clock clock) {
        this.db = db;
        this.delegations = delegations;
        this.agents = agents;
        this.briefing = briefing;
        this.runs = runs;
        this.clock = clock;
    }

    @Operation(
            name = "spawn_agent",
            effect = Effect.READ,
            transactional = true,
            description =
                    "Give another agent a task. It works while you go on; several spawns in one reply run in parallel.")
    Awaited<Delegations.Results> spawn(Spawn spawn, Caller.Agent caller) {
        Delegations.Child child = delegations.spawnedBy(caller).orElseGet(() -> start(spawn, caller));
        return Boolean.TRUE.equals(spawn.waitNow())
                ? delegations.await(caller, List.of(child))
                : new Awaited.Ready<>(new Delegations.Results(
                        List.of(), List.of(child), "Started. Call wait_for_agents for its result."));
    }

    @Operation(
            name = ToolNames.WAIT_FOR_AGENTS,
            effect = Effect.READ,
            transactional = true,
            description =
                    "Wait for the agents that you spawned, and get their results. After 8 minutes it returns what has finished.")
    Awaited<Delegations.Results> await(Group group, Caller.Agent caller) {
        return delegations.await(caller, delegations.outstanding(caller.run().id(), group.coordinationId()));
    }

    @Operation(
            name = ToolNames.COLLABORATION_STATUS,
            effect = Effect.READ,
            description = "See where the agents that you spawned stand, without waiting.")
    List<Delegations.Child> status(Group group, Caller.Agent caller) {
        return delegations.all(caller.run().id(), group.coordinationId()).stream()
                .map(child -> new Delegations.Child(
                        child.runId(),
                        child.agent(),
                        child.coordinationId(),
                        child.status(),
                        child.waitingOn(),
                        child.output() == null ? null : Texts.shorten(child.output(), OUTPUT_GLIMPSE),
                        child.error()))
                .toList();
    }

    private Delegations.Child start(Spawn spawn, Caller.Agent caller) {
        RunScope parent = caller.run();
        Agent agent = agents.named(spawn.agent(), "agent");
        requireRoom(parent);
        if (spawn.after() != null
                && delegations.all(parent.id(), null).stream()
                        .noneMatch(sibling -> sibling.runId().equals(spawn.after()))) {
            throw Refusal.invalid("after", "must be the run_id of an agent that you spawned.");
        }
        RunScope child = parent.child(new RunId(Ids.next()), agent.id());
        runs.create(child, briefing.prefix(agent, child, spawn.task(), List.of()), spawn.task());
        delegations.add(caller, child.id(), spawn);
        return delegations.spawnedBy(caller).orElseThrow();
    }

    private void requireRoom(RunScope parent) {
        if (parent.depth() >= Caps.MAX_DEPTH) {
            throw Refusal.forbidden(
                    "Agents may be spawned only " + Caps.MAX_DEPTH + " levels deep. Do this task yourself.");
        }
        db.lock("spawns of " + parent.rootId());
        long recent = db.one(
                Long.class,
                "select count(*) from runs where root_id = ? and parent_id is not null and created_at > ?",
                parent.rootId(),
                clock.instant().minus(Duration.ofHours(1)));
        if (recent >= Caps.SPAWNS_PER_HOUR) {
            throw new Refusal(
                    Refusal.Kind.TOO_MANY,
                    null,
                    "This work has spawned " + Caps.SPAWNS_PER_HOUR
                            + " agents within the hour, which is the limit. Use the results that you have.");
        }
    }
}
