package steward.features.agents;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.db.Database;
import steward.domain.Refusal;

/** Chooses the agent for a task: the one named, else the best fit by capability, else the task's own fallback. */
@Component
public final class Casting {
    /** @param actorFallback the prompt of a stand-in with no tools, for when no agent fits */
    public record Wanted(
            @Nullable String actorId,
            List<String> capabilities,
            @Nullable String actorFallback) {}

    private final Database db;
    private final Agents agents;

    Casting(Database db, Agents agents) {
        this.db = db;
        this.agents = agents;
    }

    /** @throws Refusal if nobody fits and there is no fallback */
    public Agent choose(Wanted wanted) {
        String named = wanted.actorId();
        return Optional.ofNullable(named)
                .flatMap(agents::find)
                .or(() -> bestMatch(wanted.capabilities()))
                .or(() -> Optional.ofNullable(wanted.actorFallback())
                        .map(prompt ->
                                Agent.improvised(Agent.canonical(requireNonNullElse(named, "fallback")), prompt)))
                .orElseGet(() -> {
                    if (named != null) {
                        return agents.named(named, "actor_id");
                    }
                    throw wanted.capabilities().isEmpty()
                            ? Refusal.invalid(
                                    "actor_id", "name an agent, or give capabilities or an actor_fallback prompt.")
                            : Refusal.invalid(
                                    "capabilities",
                                    "no agent has any of these. Give one to an agent, or add an actor_fallback prompt.");
                });
    }

    /** The agent with most of the labels. A tie goes to the one with the fewest open runs. */
    private Optional<Agent> bestMatch(List<String> capabilities) {
        return db.find(String.class, """
                select a.id from agents a,
                    json_array_elements_text(case json_typeof(definition -> 'capabilities') when 'array' then definition -> 'capabilities' end) label
                where deleted_at is null and lower(label) in (select lower(unnest(?::text[])))
                group by a.id
                order by count(distinct lower(label)) desc, (select count(*) from runs where agent = a.id and ended_at is null), a.id limit 1""", capabilities).flatMap(agents::find);
    }
}
