package steward.features.graph;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Caller;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.domain.Default;
import steward.domain.Describe;
import steward.domain.Effect;
import steward.domain.RecordId;
import steward.features.records.Author;
import steward.features.records.Stored;

@Operations
final class GraphOperations {
    private static final int SHOWN = 100;

    record Save(
            @NotBlank @Size(max = 200) String name,

            @Describe("Such as company.") @Size(max = 60) @Nullable
            String type,

            @Size(max = 2000) @Nullable String summary,
            @Default("[]") @Size(max = 50) List<String> tags,
            @Default("[]") @Size(max = 50) List<String> aliases,
            @Default("[]") @Size(max = 50) List<Facts.Given> facts) {}

    record One(
            @Describe("Its id, name or alias.") @Size(max = 200)
            String id) {}

    record Dated(
            RecordId id,
            String text,
            @Nullable String source,
            Instant createdAt,
            Instant updatedAt,
            @Nullable Instant replacedAt) {
        static Dated of(Stored<Fact> stored) {
            Fact fact = stored.fields();
            return new Dated(
                    stored.id(), fact.text(), fact.source(), stored.createdAt(), stored.updatedAt(), fact.replacedAt());
        }
    }

    /** @param more whether there are facts or relations beyond these, which their own lists give */
    record View(
            @JsonUnwrapped Stored<Entity> entity,
            List<Dated> facts,
            List<Dated> replacedFacts,
            List<Relations.Edge> relations,
            boolean more) {}

    private final Entities entities;
    private final Facts facts;
    private final Relations relations;
    private final StarterFramework starter;

    GraphOperations(Entities entities, Facts facts, Relations relations, StarterFramework starter) {
        this.entities = entities;
        this.facts = facts;
        this.relations = relations;
        this.starter = starter;
    }

    @Operation(
            name = "save_entity",
            effect = Effect.WRITE,
            route = "POST /entities",
            description =
                    "Save a person, company, product or idea to the knowledge graph, with sourced facts. A known name or alias adds to that entity.")
    View save(Save given, Caller caller) {
        starter.install();
        Author author = Author.of(caller);
        RecordId id = entities.save(
                        new Entity(given.name(), given.type(), given.summary(), given.tags(), given.aliases()), author)
                .id();
        given.facts().forEach(fact -> facts.add(id, fact, author));
        return view(id);
    }

    @Operation(
            name = "get_entity",
            effect = Effect.READ,
            route = "GET /entities/{id}",
            description = "Read an entity of the knowledge graph, with its dated facts and its relations.")
    View get(One one) {
        starter.install();
        return view(entities.idOf(one.id()));
    }

    @Operation(
            name = "save_relation",
            effect = Effect.WRITE,
            route = "POST /relations",
            description = "Relate two entities of the knowledge graph.")
    Stored<Relation> relate(Relations.Given given, Caller caller) {
        starter.install();
        return relations.save(given, Author.of(caller));
    }

    private View view(RecordId id) {
        Stored<Entity> entity = entities.get(id);
        List<Dated> all = facts.of(id, SHOWN + 1).stream().map(Dated::of).toList();
        List<Relations.Edge> edges = relations.of(id, SHOWN + 1);
        return new View(
                entity,
                all.stream()
                        .limit(SHOWN)
                        .filter(fact -> fact.replacedAt() == null)
                        .toList(),
                all.stream()
                        .limit(SHOWN)
                        .filter(fact -> fact.replacedAt() != null)
                        .toList(),
                edges.stream().limit(SHOWN).toList(),
                Math.max(all.size(), edges.size()) > SHOWN);
    }
}
