package steward.features.triggers;

import static java.util.Objects.requireNonNullElse;

import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Caller;
import steward.dispatch.Ids;
import steward.dispatch.Json;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.dispatch.db.Database;
import steward.dispatch.people.Directory;
import steward.domain.Describe;
import steward.domain.Effect;
import steward.domain.MissionId;
import steward.domain.Refusal;
import steward.domain.run.Bounds;
import steward.domain.run.RunScope;
import steward.features.events.Event;
import steward.features.events.Events;
import steward.features.runs.Sequels;
import tools.jackson.databind.node.ObjectNode;

/** Events between agents. What a run emits or subscribes to carries the run's bounds with it. */
@Operations
final class AgentEvents {
    private static final int LARGEST_DATA = 16_000;
    private static final int MOST_FROM_ONE_TREE = 50;

    record Emit(
            @Describe("In lower case with dots, such as lead.qualified.") @Pattern(regexp = Event.NAME)
            String name,

            @Nullable ObjectNode data) {}

    record Emitted(UUID id, String name) {}

    record Subscribe(
            @Describe("A name such as lead.qualified, or lead.* for several.") @Pattern(regexp = Event.PATTERN)
            String event,

            @Describe("Values that its data must have, by dotted path.") @Nullable
            ObjectNode filter,

            @Describe("What to do then. You will remember nothing else.") @NotBlank @Size(max = 4000)
            String instruction) {}

    private final Database db;
    private final Events events;
    private final Triggers triggers;
    private final Directory directory;
    private final Clock clock;
    private final Sequels sequels;

    AgentEvents(Database db, Events events, Triggers triggers, Directory directory, Clock clock, Sequels sequels) {
        this.db = db;
        this.events = events;
        this.triggers = triggers;
        this.directory = directory;
        this.clock = clock;
        this.sequels = sequels;
    }

    @Operation(
            name = "emit_event",
            effect = Effect.WRITE,
            route = "POST /events",
            description = "Announce that something happened, to whoever subscribed to it.")
    Emitted emit(Emit emit, Caller caller) {
        ObjectNode data = requireNonNullElse(emit.data(), Json.object());
        if (data.toString().length() > LARGEST_DATA) {
            throw Refusal.invalid(
                    "data", "must be at most " + LARGEST_DATA + " characters. Store the rest, and send its id.");
        }
        Optional<Event> event = switch (caller) {
            case Caller.Person person ->
                events.publish(
                        emit.name(),
                        data,
                        null,
                        new Event.Source(
                                Event.From.PERSON,
                                directory.get(person.id()).name(),
                                person.id().value(),
                                null,
                                false,
                                Bounds.of(person.role()),
                                List.of()),
                        Events.Keys.NONE);
            case Caller.Agent(var run, var _) ->
                events.publish(emit.name(), data, null, sourceOf(run), new Events.Keys(null, null, run.rootId()));
        };
        return new Emitted(event.orElseThrow().id(), emit.name());
    }

    @Operation(
            name = "subscribe_to_event",
            effect = Effect.WRITE,
            description = "Be started again whenever an event happens. In a mission, the event wakes its lead.")
    Trigger subscribe(Subscribe wish, Caller.Agent caller) {
        RunScope run = caller.run();
        return triggers.add(new Trigger(
                Ids.next(),
                wish.event(),
                Filters.checked(wish.filter()),
                null,
                wish.instruction(),
                speaksFor(run) == null ? run.agent() : null,
                List.of(),
                null,
                speaksFor(run),
                sequels.boundsOf(run),
                run.personId(),
                run.agent(),
                clock.instant()));
    }

    private Event.Source sourceOf(RunScope run) {
        if (db.one(Integer.class, "select count(*) from events where root_run_id = ?", run.rootId())
                >= MOST_FROM_ONE_TREE) {
            throw Refusal.conflict("One task may emit " + MOST_FROM_ONE_TREE
                    + " events, and this one has. Put the rest in your answer.");
        }
        return new Event.Source(
                Event.From.AGENT,
                run.agent(),
                run.id().value(),
                speaksFor(run),
                false,
                sequels.boundsOf(run),
                chainOf(run));
    }

    /** A run that a mission only pays for is not its voice, and may wake it like any other. */
    private static @Nullable MissionId speaksFor(RunScope run) {
        return run.origin() == null ? run.missionId() : null;
    }

    /** The triggers that led to this run: through the firing that started it, or the news that opened its mission's cycle. */
    private List<UUID> chainOf(RunScope run) {
        return db.find(
                        Firing.class,
                        """
                select * from trigger_firings where id = ? union all
                (select f.* from cycles c
                 join steering s on s.mission_id = c.mission_id and s.news and s.at <= c.started_at
                     and s.at > coalesce((select started_at from cycles where mission_id = c.mission_id and number = c.number - 1), '-infinity')
                 join trigger_firings f on f.id = s.id where c.mission_id = ? and c.lead_run_id = ? order by f.id desc limit 1) limit 1""",
                        run.origin() == null ? null : run.origin().id(),
                        run.missionId(),
                        run.rootId())
                .map(cause -> Stream.concat(
                                events.get(cause.eventId()).source().chain().stream(), Stream.of(cause.triggerId()))
                        .toList())
                .orElse(List.of());
    }
}
