package steward.app.records;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.records.Desk.call;
import static steward.app.records.Desk.texts;

import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import steward.app.Api;
import steward.app.TestSteward;
import steward.dispatch.Ids;
import steward.dispatch.Json;
import steward.dispatch.db.Database;
import steward.dispatch.people.Directory;
import steward.domain.Effect;
import steward.domain.PersonId;
import steward.domain.Role;
import steward.domain.RunId;
import steward.domain.run.Origin;
import steward.domain.run.RunScope;
import steward.features.agents.Agents;
import steward.features.retention.Sweep;
import steward.features.runs.Launcher;
import steward.features.snapshot.Snapshot;
import steward.testkit.models.Answer;
import tools.jackson.databind.JsonNode;

/** The snapshot, the scratchpad, to-do lists and the date tool. */
class WorkingAidsTest {
    private static final Answer WRITE = call("scratchpad_write", "{'key': 'idea', 'value': 'Bundles'}");
    private static final Answer READ = call("scratchpad_read", "{}");

    private final Desk desk = Desk.open();
    private final Api api = desk.api();

    @Test
    void anEmptyBusinessHasNoDataAndNoZeros() {
        assertThat(api.get("/snapshot").path("sections"))
                .isNotEmpty()
                .allSatisfy(section -> assertThat(section.path("lines"))
                        .extracting(JsonNode::asString)
                        .containsExactly("no data"));
    }

    @Test
    void theSnapshotIsComputedFromRecordsAndStaysShort() {
        desk.patch("/brand", "{'offer': 'Pottery\\nclasses'}");
        desk.post(
                "/goals",
                "{'title': 'Fill the class', 'priority': 5, 'progress': 40, 'target_date': '2020-01-31', 'next_action': 'Post'}");
        IntStream.range(0, 9).forEach(n -> desk.post("/goals", "{'title': 'Goal %d'}", n));
        desk.post("/plans", "{'title': 'Launch', 'steps': [{'text': 'A', 'status': 'completed'}, {'text': 'B'}]}");
        desk.post("/notes", "{'title': 'Kiln prices', 'body': 'B'}");
        api.awaitCard(api.start(desk.hire(call("propose_brand_change", "{'tagline': 'T'}")), "Go"));

        assertThat(desk.within(desk.steward().bean(Snapshot.class)::take).text())
                .containsSubsequence(
                        "- Offer: Pottery classes\n",
                        "- Fill the class: 40%, due 2020-01-31 (overdue). Next: Post\n",
                        "- and 2 more\n",
                        "- Launch: 1 of 2 steps done\n",
                        "- Waiting for a person: 1\n",
                        "- In the inbox: 1\n- Kiln prices\n",
                        "Wiki:\n- no data");
    }

    @Test
    void aScratchpadIsSharedWithinATreeOfRunsAndNoFurther() {
        String reader = desk.hire(READ);

        assertThat(desk.told(WRITE, call("spawn_agent", "{'agent': '%s', 'task': 'Read', 'wait': true}", reader))
                        .toString())
                .contains("Bundles");
        assertThat(desk.told(READ)).isEmpty();
        assertThat(desk.told(WRITE, call("scratchpad_write", "{'key': 'idea'}"), READ))
                .isEmpty();
    }

    @Test
    void aScratchpadLastsThroughItsChat() {
        var chat = new Origin(Origin.CHAT, UUID.randomUUID());
        runFrom(chat, WRITE);

        assertThat(runFrom(chat, READ)).contains("Bundles");
        assertThat(runFrom(new Origin(Origin.CHAT, UUID.randomUUID()), READ)).isEqualTo("[]");
    }

    @Test
    void anOldWorkingNoteIsSwept() {
        var chat = new Origin(Origin.CHAT, UUID.randomUUID());
        Database db = desk.steward().bean(Database.class);
        runFrom(chat, call("scratchpad_write", "{'key': 'old', 'value': 'V'}"));
        desk.within(() -> db.update("update scratchpads set updated_at = now() - interval '91 days'"));
        runFrom(chat, WRITE);

        desk.steward().bean(Sweep.class).run(_ -> {});

        assertThat(texts(Json.MAPPER.readTree(runFrom(chat, READ)), "key")).containsExactly("idea");
    }

    private String runFrom(Origin origin, Answer call) {
        TestSteward steward = desk.steward();
        Database db = steward.bean(Database.class);
        String agent = desk.hire(call);
        var run = new RunId(Ids.next());
        desk.within(() -> db.transaction(() -> {
            PersonId owner = steward.bean(Directory.class).firstOwner().id();
            RunScope scope = RunScope.root(db.workspace(), run, agent, null, Effect.WRITE, false, owner, Role.OWNER);
            return steward.bean(Launcher.class)
                    .launch(
                            steward.bean(Agents.class).named(agent, "agent"),
                            scope.from(origin),
                            "Go",
                            null,
                            List.of());
        }));
        return api.awaitEnd(run.toString()).path("output").asString();
    }

    @Test
    void aToDoListReplacesTheLastAndNeedsNoRightToWrite() {
        String agent = desk.hire(
                call("todo_write", "{'todos': [{'text': 'Draft', 'status': 'in_progress'}]}"),
                call(
                        "todo_write",
                        "{'todos': [{'text': 'Draft', 'status': 'completed'}, {'text': 'Send', 'status': 'pending'}]}"),
                READ);

        JsonNode run = desk.post("/runs?wait=60", "{'agent': '%s', 'input': 'Go', 'allow': 'read'}", agent);

        assertThat(texts(Json.MAPPER.readTree(run.path("output").asString()), "value"))
                .containsExactly("completed: Draft\npending: Send");
    }

    @Test
    void datesAreWorkedOutInTheWorkspacesZone() {
        desk.patch("/workspace", "{'time_zone': 'America/New_York'}");

        JsonNode answer = desk.told(call(
                "calculate_date", "{'from': '2030-03-08T14:00Z', 'business_days': 1, 'until': '2030-03-15T13:00'}"));

        assertThat(answer.path("time").asString()).isEqualTo("2030-03-11T09:00:00-04:00");
        assertThat(answer.at("/until/hours").toString()).isEqualTo("100");
    }
}
