package steward.app.records;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.id;
import static steward.app.records.Desk.call;
import static steward.app.records.Desk.texts;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import steward.app.Api;
import steward.dispatch.db.Database;
import steward.features.search.Audience;
import steward.features.search.Hit;
import steward.features.search.Query;
import steward.features.search.Search;
import tools.jackson.databind.JsonNode;

class GraphTest {
    private final Desk desk = Desk.open();
    private final Api api = desk.api();

    @Test
    void theStarterFrameworkIsInstalledOnce() {
        assertThat(RecordsTest.atOnce(4, _ -> api.items("/entities").size())).containsOnly(11);
        assertThat(api.items("/relations")).hasSize(9);
        assertThat(edges("ARR")).containsExactly("Revenue Streams monetizes ARR 1.0", "NRR drives_growth ARR 0.95");

        desk.delete("/entities/CAC");

        assertThat(desk.column("/entities?type=metric", "name")).containsExactlyInAnyOrder("ARR", "LTV", "NRR");
    }

    @Test
    void aKnownNameOrAliasMerges() {
        String id = desk.add(
                "/entities",
                "{'name': 'Café Nord', 'type': 'Company', 'summary': 'A café.', 'aliases': ['CN'], 'tags': ['lead']}");

        desk.post("/entities", "{'name': ' CAFE\u0301  nord', 'tags': ['lead', 'local']}");
        JsonNode merged = desk.post("/entities", "{'name': 'Nord GmbH', 'aliases': ['cn'], 'summary': 'Two cafés.'}");

        assertThat(id(merged)).isEqualTo(id);
        assertThat(merged.path("name").asString()).isEqualTo("Café Nord");
        assertThat(merged.path("type").asString()).isEqualTo("company");
        assertThat(merged.path("summary").asString()).isEqualTo("Two cafés.");
        assertThat(merged.path("tags")).extracting(JsonNode::asString).containsExactly("lead", "local");
        assertThat(merged.path("aliases")).extracting(JsonNode::asString).containsExactly("CN", "Nord GmbH");
    }

    @Test
    void savesAtTheSameMomentMakeOneEntityWithEveryFact() {
        var ids = RecordsTest.atOnce(
                5, n -> desk.add("/entities", "{'name': 'Acme', 'facts': [{'text': 'Fact %d'}]}", n));

        assertThat(Set.copyOf(ids)).hasSize(1);
        assertThat(api.get("/entities/acme").path("facts")).hasSize(5);
    }

    @Test
    void aNameNeverBelongsToTwoEntities() {
        String first = desk.add("/entities", "{'name': 'Acme'}");
        desk.post("/entities", "{'name': 'Bolt'}");

        assertThat(desk.send("POST", "/entities", "{'name': 'Acme', 'aliases': ['Bolt']}")
                        .refused(409))
                .contains("'Acme', 'Bolt'");
        desk.send("PATCH", "/entities/Bolt", "{'aliases': ['acme']}").refused(409);
        desk.delete("/entities/Acme");
        desk.patch("/entities/Bolt", "{'aliases': ['acme']}");
        api.send("POST", "/entities/" + first + "/restore", null).refused(409);
    }

    @Test
    void anAgentsFactOrRelationNeedsASource() {
        assertThat(desk.told(call(
                                "save_entity", "{'name': 'Acme', 'facts': [{'text': 'Has 40 staff', 'source': ' '}]}"))
                        .toString())
                .contains("facts.source: is required");
        api.send("GET", "/entities/Acme", null).refused(404);
        assertThat(desk.told(call("save_relation", "{'from': 'CAC', 'type': 'limits', 'to': 'ARR'}"))
                        .toString())
                .contains("evidence: is required");

        JsonNode saved = desk.told(call(
                "save_entity",
                "{'name': 'Acme', 'facts': [{'text': 'Has 40 staff', 'source': 'https://acme.example'}]}"));

        assertThat(texts(saved.path("facts"), "source")).containsExactly("https://acme.example");
    }

    @Test
    void aTypeIsFoundAsItWasTyped() {
        desk.post("/entities", "{'name': 'Acme', 'type': 'Key Account'}");
        desk.post("/relations", "{'from': 'Acme', 'type': 'Pays Into', 'to': 'ARR'}");

        assertThat(desk.column("/entities?type=Key%20Account", "name")).containsExactly("Acme");
        assertThat(api.items("/relations?type=Pays%20Into")).hasSize(1);
    }

    @Test
    void anAgentThatRepeatsAFactOrARelationLeavesItsSource() {
        desk.post("/entities", "{'name': 'Acme', 'facts': [{'text': 'Pays late', 'source': 'Ledger'}]}");
        desk.post("/relations", "{'from': 'Acme', 'type': 'limits', 'to': 'ARR', 'evidence': 'Contract'}");

        JsonNode entity = desk.told(
                call("save_entity", "{'name': 'Acme', 'facts': [{'text': 'Pays late', 'source': 'A chat'}]}"));
        JsonNode relation = desk.told(
                call("save_relation", "{'from': 'Acme', 'type': 'limits', 'to': 'ARR', 'evidence': 'A chat'}"));

        assertThat(texts(entity.path("facts"), "source")).containsExactly("Ledger");
        assertThat(relation.path("evidence").asString()).isEqualTo("Contract");
    }

    @Test
    void aRepeatedFactIsDatedAnewAndACorrectedOneBecomesHistory() {
        JsonNode first = desk.post(
                        "/entities", "{'name': 'Course', 'facts': [{'text': 'Costs $40', 'source': 'Price list'}]}")
                .at("/facts/0");

        JsonNode again = desk.post("/entities", "{'name': 'Course', 'facts': [{'text': 'costs  $40'}]}")
                .path("facts");
        JsonNode corrected = desk.post(
                "/entities", "{'name': 'Course', 'facts': [{'text': 'Costs $55', 'replaces': '%s'}]}", id(first));

        assertThat(texts(again, "source")).containsExactly("Price list");
        assertThat(Instant.parse(again.at("/0/updated_at").asString()))
                .isAfter(Instant.parse(first.path("updated_at").asString()));
        assertThat(texts(corrected.path("facts"), "text")).containsExactly("Costs $55");
        assertThat(texts(corrected.path("replaced_facts"), "text")).containsExactly("Costs $40");
        desk.send("POST", "/entities", "{'name': 'Other', 'facts': [{'text': 'X', 'replaces': '%s'}]}", id(first))
                .refused(422);
    }

    @Test
    void aRelationIsOneReadsFromBothEndsAndHidesWithEither() {
        desk.post("/entities", "{'name': 'Ada'}");
        String acme = desk.add("/entities", "{'name': 'Acme'}");
        String relation = desk.add("/relations", "{'from': 'Ada', 'type': 'Works at', 'to': 'acme'}");
        assertThat(edges("Acme")).containsExactly("Ada works_at Acme 0.7");

        desk.delete("/relations/" + relation);
        assertThat(desk.add("/relations", "{'from': 'Ada', 'type': 'works_at', 'to': '%s', 'weight': 0.9}", acme))
                .isEqualTo(relation);

        desk.delete("/entities/Acme");
        assertThat(edges("Ada")).isEmpty();
        assertThat(api.items("/relations?type=works_at")).isEmpty();
        api.post("/entities/" + acme + "/restore", null);
        assertThat(edges("Ada")).containsExactly("Ada works_at Acme 0.9");
        assertThat(desk.send("POST", "/relations", "{'from': 'Ada', 'type': 'knows', 'to': 'Nobody'}")
                        .refused(404))
                .contains("Nobody");
        desk.send("POST", "/relations", "{'from': 'Ada', 'type': 'knows', 'to': 'ada'}")
                .refused(422);
    }

    @Test
    void entitiesAreFoundByTheirPresentFactsWithTheNewerFirst() {
        String supplier = "{'name': '%s', 'type': 'supplier', 'facts': [{'text': 'Roasts robusta beans'}]}";
        JsonNode one = desk.post("/entities", supplier, "Roaster One");
        JsonNode two = desk.post("/entities", supplier, "Roaster Two");
        desk.post("/entities", "{'name': 'Robusta', 'type': 'product'}");
        String search = "/entities?q=robusta&type=supplier";

        for (JsonNode stale : List.of(one, two)) {
            age(stale.equals(one) ? two : one, "0 days");
            age(stale, "2 years");
            assertThat(desk.column("/entities?q=robusta%20beans", "id").stream()
                            .filter(List.of(id(one), id(two))::contains))
                    .hasSize(2)
                    .endsWith(id(stale));
            assertThat(desk.column("/entities?type=supplier", "id")).endsWith(id(stale));
        }

        desk.delete("/entities/" + id(two));
        assertThat(desk.column(search, "name")).containsExactly("Roaster One");
        desk.delete("/facts/" + id(one.at("/facts/0")));
        assertThat(desk.within(() -> desk.steward()
                        .bean(Search.class)
                        .passages(Query.of("robusta", List.of(Audience.STAFF), "entity"))))
                .extracting(Hit::text)
                .isNotEmpty()
                .noneMatch(text -> text.contains("beans"));
    }

    private void age(JsonNode entity, String age) {
        desk.within(() -> desk.steward()
                .bean(Database.class)
                .update("update entities set updated_at = now() - ?::interval where id = ?", age, id(entity)));
    }

    private List<String> edges(String entity) {
        return api.get("/entities/" + entity)
                .path("relations")
                .valueStream()
                .map(edge -> Stream.of("from", "type", "to", "weight")
                        .map(part -> edge.path(part).asString())
                        .collect(joining(" ")))
                .toList();
    }
}
