package steward.app.records;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.id;
import static steward.app.records.Desk.call;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import steward.app.Api;
import steward.domain.RecordId;
import steward.features.notes.Note;
import steward.features.notes.Notes;
import steward.features.records.Author;
import steward.features.records.Kinds;
import steward.features.records.Ref;
import tools.jackson.databind.JsonNode;

/** What every kind of record does, shown on a few of them. */
class RecordsTest {
    private final Desk desk = Desk.open();
    private final Api api = desk.api();

    @Test
    void aNewRecordHasItsDefaultsAndItsAuthor() {
        JsonNode goal = desk.post("/goals", "{'title': 'Fifty users'}");
        JsonNode agents = desk.told(call("create_goal", "{'title': 'Ten calls', 'priority': null}"));

        assertThat(goal.path("status").asString()).isEqualTo("active");
        assertThat(goal.path("priority").asInt()).isEqualTo(3);
        assertThat(goal.path("version").asInt()).isOne();
        assertThat(goal.at("/author/source").asString()).isEqualTo("user");
        assertThat(goal.at("/author/id").asString()).isEqualTo(id(api.get("/me")));
        assertThat(agents.at("/author/source").asString()).isEqualTo("ai");
        assertThat(agents.path("priority").asInt()).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {}                                                | title: is required
            {'title': ' '}                                    | title: must not be blank
            {'title': 'A', 'priority': 6}                     | priority: must have a maximum value of 5
            {'title': 'A', 'status': 'done'}                  | paused
            {'title': 'A', 'target_date': '2030-02-30'}       | target_date: must be a date
            {'title': 'A', 'target_date': '+99999999-01-01'}  | target_date: must be a date
            {'title': 'A', 'version': 7}                      | version: is not a known field
            """)
    void badFieldsAreRefusedByName(String body, String problem) {
        assertThat(desk.send("POST", "/goals", body).refused(422)).contains(problem);
        assertThat(api.items("/goals")).isEmpty();
    }

    @Test
    void anUpdateChangesOnlyWhatItNamesAndCanClear() {
        String goal = "/goals/"
                + desk.add(
                        "/goals",
                        "{'title': 'Grow', 'priority': 5, 'target_date': '2030-01-31', 'next_action': 'Call'}");

        JsonNode changed =
                desk.patch(goal, "{'title': 'Grow fast', 'next_action': null, 'clear': ['target_date', 'priority']}");

        assertThat(changed.path("title").asString()).isEqualTo("Grow fast");
        assertThat(changed.path("next_action").asString()).isEqualTo("Call");
        assertThat(changed.path("target_date").isNull()).isTrue();
        assertThat(changed.path("priority").asInt()).isEqualTo(3);
        assertThat(desk.patch(goal, "{'title': 'Grow fast'}"))
                .as("an edit that changes nothing")
                .isEqualTo(changed);
        assertThat(desk.send("PATCH", goal, "{'clear': ['title']}").refused(422))
                .contains("These can: description");
        assertThat(desk.send("PATCH", goal, "{'next_action': null}").refused(422))
                .contains("'clear'");
        assertThat(desk.send("PATCH", goal, "{'priority': 1, 'clear': ['priority']}")
                        .refused(422))
                .contains("also given");
    }

    @Test
    void concurrentEditsLoseNothing() {
        String plan = desk.add(
                "/plans",
                "{'title': 'Launch', 'steps': [%s]}",
                String.join(",", Collections.nCopies(12, "{\"text\": \"Do\"}")));

        atOnce(12, step -> desk.post("/plans/" + plan + "/steps", "{'step': %d}", step + 1));

        assertThat(Desk.texts(api.get("/plans/" + plan).path("steps"), "status"))
                .hasSize(12)
                .containsOnly("completed");
    }

    @Test
    void ofSeveralEditsOfOneVersionOnlyOneWins() {
        String goal = "/goals/" + desk.add("/goals", "{'title': 'Grow'}");

        assertThat(atOnce(
                        6,
                        n -> desk.send("PATCH", goal, "{'title': 'Try %d', 'version': 1}", n)
                                .status()))
                .containsExactlyInAnyOrder(200, 409, 409, 409, 409, 409);
    }

    @Test
    void deletingHidesAndRestoringBringsBack() {
        String id = desk.add("/goals", "{'title': 'Grow'}");

        desk.delete("/goals/" + id);

        api.send("GET", "/goals/" + id, null).refused(404);
        desk.send("PATCH", "/goals/" + id, "{'title': 'B'}").refused(404);
        desk.send("POST", "/plans", "{'title': 'P', 'goal_id': '%s'}", id).refused(404);
        assertThat(api.items("/goals")).isEmpty();
        assertThat(desk.column("/goals?deleted=true", "id")).containsExactly(id);

        api.post("/goals/" + id + "/restore", null);

        assertThat(desk.column("/goals", "id")).containsExactly(id);
        assertThat(api.items("/audit").stream()
                        .filter(entry -> entry.path("subject").asString("").equals(id)))
                .extracting(entry -> entry.path("source").asString() + " "
                        + entry.path("action").asString())
                .containsExactly("user restore_goal", "user delete_goal", "user create_goal");
    }

    @Test
    void aLinkToARecordDeletedLaterBlocksNoOtherEdit() {
        String goal = desk.add("/goals", "{'title': 'Grow'}");
        String plan = desk.add("/plans", "{'title': 'P', 'goal_id': '%s'}", goal);
        desk.delete("/goals/" + goal);

        assertThat(desk.patch("/plans/" + plan, "{'title': 'Q'}")
                        .path("goal_id")
                        .asString())
                .isEqualTo(goal);
    }

    @Test
    void listsFilterAndPageAndLeaveOutLongFields() {
        desk.post("/goals", "{'title': 'Spring sale', 'description': '100%% off', 'target_date': '2030-03-01'}");
        JsonNode second = desk.post("/goals", "{'title': 'Hire', 'status': 'paused', 'target_date': '2030-06-01'}");
        desk.post("/goals", "{'title': 'Autumn SALE', 'pursue_unasked': true}");

        assertThat(desk.column("/goals?status=paused", "title")).containsExactly("Hire");
        assertThat(desk.column("/goals?pursue_unasked=true", "title")).containsExactly("Autumn SALE");
        assertThat(desk.column("/goals?target_date_from=2030-03-01&target_date_to=2030-05-31", "title"))
                .containsExactly("Spring sale");
        assertThat(desk.column("/goals?q=sale", "title")).containsExactly("Autumn SALE", "Spring sale");
        assertThat(desk.column("/goals?q=%25", "title")).containsExactly("Spring sale");
        assertThat(desk.column(
                        "/goals?updated_after=" + second.path("updated_at").asString(), "title"))
                .containsExactly("Autumn SALE");
        JsonNode page = api.get("/goals?limit=2");
        assertThat(page.at("/items/0").has("description")).isFalse();
        assertThat(desk.column("/goals?cursor=" + page.path("next_cursor").asString(), "title"))
                .containsExactly("Spring sale");
        assertThat(api.send("GET", "/goals?target_date_to=soon", null).refused(422))
                .startsWith("target_date_to: must be a date");
        assertThat(api.send("GET", "/plans?goal_id=x", null).refused(422)).startsWith("goal_id: must be an id");
    }

    @Test
    void aKeyBelongsToOneVisibleRecord() {
        String skill = "{'slug': 'weekly', 'name': 'W', 'summary': 'S', 'instructions': 'I'}";
        assertThat(atOnce(4, _ -> desk.send("POST", "/skills", skill).status()))
                .containsExactlyInAnyOrder(200, 409, 409, 409);
        String first = id(api.get("/skills/weekly"));

        desk.delete("/skills/weekly");
        String second = desk.add("/skills", skill);

        assertThat(api.send("POST", "/skills/" + first + "/restore", null).refused(409))
                .contains("slug", second);
    }

    @Test
    void aSlugIsLowerCaseWithHyphensAndServesAsAnId() {
        String skill = "{'slug': '%s', 'name': 'W', 'summary': 'S', 'instructions': 'I'}";
        for (String bad : List.of("Two Words", "line\\n", "a-".repeat(100_000))) {
            assertThat(desk.send("POST", "/skills", skill, bad).refused(422)).startsWith("slug: ");
        }

        assertThat(desk.add("/skills", skill, "a-b-c-d-e")).isEqualTo(id(api.get("/skills/a-b-c-d-e")));
    }

    @Test
    void stewardsOwnCreateHappensOnceAndIsAudited() {
        Notes notes = desk.steward().bean(Notes.class);
        Note note = Note.of("Monday", "All is well.", Note.Type.BRIEFING, "executive_lead");

        var made = atOnce(4, _ -> desk.within(() -> notes.createOnce("week 1", note, Author.STEWARD)));

        assertThat(Set.copyOf(made)).hasSize(1);
        assertThat(api.items("/audit"))
                .extracting(entry -> entry.path("source").asString() + " "
                        + entry.path("action").asString())
                .containsOnlyOnce("system create_note");
    }

    @Test
    void anyRecordCanBeLookedUpInShort() {
        Kinds kinds = desk.steward().bean(Kinds.class);
        String id = desk.add("/notes", "{'title': 'Prices', 'body': 'Too low.', 'type': 'idea'}");
        var ref = new Ref("note", new RecordId(UUID.fromString(id)));

        assertThat(desk.within(() -> kinds.find(ref)))
                .contains(new Kinds.Brief("note", ref.id(), "Prices", "type: idea\nstatus: inbox\nbody: Too low."));
        assertThat(Desk.open().within(() -> kinds.find(ref))).isEmpty();
        desk.delete("/notes/" + id);
        assertThat(desk.within(() -> kinds.find(ref))).isEmpty();
    }

    @Test
    void theOpenApiDocumentDescribesRepliesAsTheyAre() {
        String id = desk.add("/goals", "{'title': 'Grow'}");
        JsonNode paths = api.get("/openapi.json").path("paths");
        String reply = "/get/responses/200/content/application~1json/schema/properties";

        assertThat(paths.path("/goals/{id}").at(reply).propertyNames())
                .containsExactlyInAnyOrderElementsOf(api.get("/goals/" + id).propertyNames());
        assertThat(paths.path("/goals").at(reply + "/items/items/properties").propertyNames())
                .containsExactlyInAnyOrderElementsOf(
                        api.items("/goals").getFirst().propertyNames());
    }

    static <T> List<T> atOnce(int count, IntFunction<T> work) {
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            return IntStream.range(0, count)
                    .mapToObj(n -> CompletableFuture.supplyAsync(() -> work.apply(n), threads))
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .toList();
        }
    }
}
