package steward.app.knowledge;

import static org.assertj.core.api.Assertions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static steward.app.Api.eventually;
import static steward.app.Api.id;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import steward.app.TestSteward;
import steward.dispatch.db.Database;
import steward.domain.PersonId;
import steward.domain.WorkspaceId;
import steward.features.search.Audience;
import steward.features.search.Hit;
import steward.features.search.Query;
import steward.features.search.Search;

class SearchTest {
    private static final List<Audience> STAFF = List.of(Audience.STAFF);

    private final TestSteward steward = TestSteward.shared();
    private final Search search = steward.bean(Search.class);
    private final Database db = steward.bean(Database.class);
    private final WorkspaceId workspace = newWorkspace();

    @Test
    void whatWasJustPutIsFoundInOtherWords() {
        put("van", "The delivery van needs new tyres before winter.");
        put("rent", "The landlord raises the rent in March.");
        put("cake", "Our lemon cake contains almonds.");

        assertThat(find("is anything unsafe for a nut allergy?")).startsWith("cake");
        assertThat(find("vehicle maintenance")).startsWith("van");
    }

    @Test
    void wordsAreSearchableInTheSameTransactionAndGoneWithItsRollback() {
        assertThatThrownBy(() -> db.runIn(
                        workspace,
                        () -> db.atomically(() -> {
                            put("a", "Invoices are payable within thirty days.");
                            assertThat(find("invoice")).containsExactly("a");
                            throw new IllegalStateException("Changed its mind");
                        })))
                .hasMessage("Changed its mind");

        assertThat(find("invoice")).isEmpty();
    }

    @Test
    void aRareWordCountsForMoreThanACommonOne() {
        IntStream.range(0, 8).forEach(n -> put("common" + n, "Order " + n + ": an order, and another order."));
        put("rare", "Somebody once asked about marzipan, among many other things that day.");

        assertThat(find(Query.of("order marzipan", STAFF, "note").patience(Duration.ZERO)))
                .startsWith("rare");
    }

    @Test
    void codesAccentsAndUnspacedScriptsAreFoundByTheirParts() {
        put("code", "Reorder SKU-1042 and/or its lid");
        put("accent", "Crème brûlée");
        put("han", "我们的咖啡来自云南");

        Map.of("1042", "code", "lids", "code", "creme brulee", "accent", "咖啡", "han")
                .forEach((words, id) -> assertThat(find(words)).as(words).startsWith(id));
    }

    @Test
    void aReplacementKeepsTheVectorsOfUnchangedPassagesAndLeavesNothingOfTheRest() {
        put("doc", "# Hours\nWe open at nine.\n# Parking\nUse the yard.");
        eventually(() -> count("embeddings where vector is not null") == 2);

        db.runIn(
                workspace,
                () -> db.atomically(() -> {
                    put("doc", "# Dogs\nWelcome.\n# Hours\nWe open at nine.");
                    assertThat(search.unembedded("note", List.of("doc"))).containsExactly(entry("doc", 1));
                }));

        assertThat(db.in(workspace, () -> search.passages(Query.of("open yard", STAFF, "note"))))
                .extracting(Hit::heading, Hit::ordinal)
                .containsExactly(tuple("Hours", 1), tuple("Dogs", 0));
        db.runIn(workspace, () -> search.remove("note", "doc"));
        assertThat(List.of(count("passages"), count("postings"), count("embeddings")))
                .containsOnly(0);
    }

    @Test
    void aSearchKeepsToItsWorkspaceKindsAudiencesAndRecords() {
        Audience ann = Audience.person(new PersonId(UUID.randomUUID()));
        db.runIn(newWorkspace(), () -> search.put("note", "foreign", Audience.STAFF, "", "Salary review"));
        db.runIn(workspace, () -> {
            search.put("note", "private", ann, "", "Salary review");
            search.put("wiki", "wiki", Audience.STAFF, "", "Salary review");
        });
        put("open", "Salary review");

        assertThat(find("salary")).containsExactly("open");
        var all = Query.of("salary", List.of(Audience.STAFF, ann), "note", "wiki");
        assertThat(find(all)).containsExactlyInAnyOrder("open", "private", "wiki");
        assertThat(find(all.among(List.of("wiki", "foreign")))).containsExactly("wiki");
    }

    @Test
    void oneLongRecordDoesNotCrowdOutTheOthers() {
        put(
                "long",
                IntStream.range(0, 120)
                        .mapToObj(n -> "# " + n + "\nRefund, refund.\n")
                        .collect(Collectors.joining()));
        put("short", "Among much else on that rainy day, a customer with a dog asked for a refund.");
        eventually(() -> count("embeddings where vector is null") == 0);

        assertThat(find("refund")).containsExactly("long", "short");
        assertThat(db.in(
                        workspace,
                        () -> search.passages(Query.of("refund", STAFF, "note").limit(4))))
                .extracting(Hit::id)
                .containsExactly("long", "long", "short", "long");
    }

    @Test
    void theNearestPassageIsNotCalledRelevantJustForBeingNearest() {
        put("van", "The delivery van needs new tyres before winter.");

        assertThat(db.in(workspace, () -> search.passages(Query.of("Who wrote Hamlet?", STAFF, "note"))))
                .extracting(Hit::relevant)
                .containsExactly(false);
    }

    private WorkspaceId newWorkspace() {
        return new WorkspaceId(UUID.fromString(id(steward.newWorkspace().get("/workspace"))));
    }

    private void put(String id, String text) {
        db.runIn(workspace, () -> search.put("note", id, Audience.STAFF, "", text));
    }

    private List<String> find(String text) {
        return find(Query.of(text, STAFF, "note").patience(Duration.ofMinutes(1)));
    }

    private List<String> find(Query query) {
        return db.in(workspace, () -> search.records(query)).stream()
                .map(Hit::id)
                .toList();
    }

    private int count(String rows) {
        return db.in(workspace, () -> db.one(Integer.class, "select count(*) from " + rows));
    }
}
