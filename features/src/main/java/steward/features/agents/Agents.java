package steward.features.agents;

import static java.util.Objects.requireNonNullElse;

import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import steward.dispatch.db.Database;
import steward.dispatch.db.Listing;
import steward.dispatch.db.Page;
import steward.domain.Refusal;
import steward.domain.Texts;

/** The workspace's agents. Deleting hides one, so its history and its open missions stay whole. */
@Component
public final class Agents {
    public record Seeded(int created, int skipped) {}

    private record Row(Agent definition) {}

    private static final int NAMES_SUGGESTED = 12;

    private final Database db;
    private final Seeding seeding;
    private final StaffRanking ranking;
    private final Clock clock;

    Agents(Database db, Seeding seeding, StaffRanking ranking, Clock clock) {
        this.db = db;
        this.seeding = seeding;
        this.ranking = ranking;
        this.clock = clock;
    }

    /** @param field the input field that gave the name, for the refusal */
    public Agent named(String name, String field) {
        return find(name)
                .orElseThrow(() -> Refusal.invalid(
                        field,
                        "there is no agent '" + Texts.shorten(name, 80) + "'. Use one that exists, such as: "
                                + String.join(", ", ranking.byWords(name, NAMES_SUGGESTED)) + "."));
    }

    public Agent evenIfDeleted(String id) {
        return select("id = ?", id).getFirst();
    }

    public Optional<Agent> find(String name) {
        String canonical = Agent.canonical(name);
        return select("(id = ? or ? = any (aliases)) and deleted_at is null", canonical, canonical).stream()
                .findFirst();
    }

    Page<Agent> list(Listing.Paged paged) {
        int limit = Listing.limit(paged);
        return Listing.cut(
                select(
                        "deleted_at is null and id > ? order by id limit ?",
                        requireNonNullElse(paged.cursor(), ""),
                        limit + 1),
                limit,
                Agent::id);
    }

    /** Best match first, by words and by meaning. With no words, in the order of their ids. */
    public List<Agent> search(String words, int limit) {
        List<String> ids = ranking.byWordsAndMeaning(words, limit);
        return select("id = any (?::text[]) order by array_position(?::text[], id)", ids, ids);
    }

    /** Where there are several, the owner's own comes before a built-in one. */
    Optional<String> leadOf(String department) {
        return db.find(
                String.class,
                "select id from agents where leads = lower(?) and deleted_at is null order by follows_file, id limit 1",
                department);
    }

    /** Call in a transaction. */
    void save(Agent agent, boolean replacing) {
        db.one(String.class, "select name from workspaces for no key update");
        if (replacing
                != find(agent.id())
                        .filter(found -> found.id().equals(agent.id()))
                        .isPresent()) {
            throw replacing
                    ? Refusal.notFound("agent", agent.id())
                    : Refusal.conflict(
                            "An agent '" + agent.id() + "' exists already. Choose another id, or change it with PUT.");
        }
        Stream.concat(Stream.of(agent.id()), agent.otherNames().stream())
                .forEach(name -> find(name)
                        .filter(other -> !other.id().equals(agent.id()))
                        .ifPresent(other -> {
                            throw Refusal.conflict("The name '" + name + "' belongs to the agent '" + other.id()
                                    + "'. Choose another.");
                        }));
        db.update("""
                insert into agents (id, aliases, definition, follows_file) values (?, ?, ?, false)
                on conflict (workspace_id, id) do update
                set aliases = excluded.aliases, definition = excluded.definition, follows_file = false, deleted_at = null""", agent.id(), agent.otherNames(), agent);
    }

    void hide(Agent agent) {
        db.update("update agents set deleted_at = ?, follows_file = false where id = ?", clock.instant(), agent.id());
    }

    /** Installs the built-in agents that are missing, and refreshes those that the owner has not touched. */
    public Seeded seed() {
        return seeding.run();
    }

    private List<Agent> select(String condition, Object... values) {
        return db.list(Row.class, "select definition from agents where " + condition, values).stream()
                .map(Row::definition)
                .toList();
    }
}
