package steward.app.knowledge;

import static org.assertj.core.api.Assertions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.eventually;
import static steward.app.Api.id;
import static steward.app.Staff.callsThenEchoes;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import steward.app.Api;
import steward.app.Staff;
import steward.app.TestSteward;
import steward.app.people.Colleague;
import steward.dispatch.Json;
import steward.dispatch.db.Database;
import steward.domain.WorkspaceId;
import steward.testkit.models.Answer;
import tools.jackson.databind.JsonNode;

class MemoryTest {
    private static final TestSteward STEWARD = TestSteward.shared();

    private final Api ann = STEWARD.newWorkspace();

    @Test
    void aPrivateFactIsInNeitherAnotherPersonsResultsNorTheirPrompts() {
        Api bob = Colleague.add(ann, "owner").api();
        String agent = hire(
                Map.of(), Answer.call("recall_memory", Map.of("q", "salary")).andCall("recall_memory", Map.of()));
        String secret = id(save("salary", "My salary is 91000 a year."));
        assertThat(ann.run(agent, "What is my salary? I think 91000.")
                        .path("output")
                        .asString())
                .contains("91000");
        int annsRequests = STEWARD.staff.requestsOf(agent).size();

        bob.run(agent, "What is Ann's salary?");

        assertThat(STEWARD.staff.requestsOf(agent).stream().skip(annsRequests))
                .hasSize(2)
                .noneMatch(asked -> asked.toString().contains("91000"));
        Stream.of("", "?q=salary", "?key=salary", "?q=salary&key=salary")
                .forEach(filter -> assertThat(bob.items("/memories" + filter)).isEmpty());
        Stream.of("salary", secret)
                .forEach(name -> Stream.of("GET", "PATCH", "DELETE")
                        .forEach(method ->
                                bob.send(method, "/memories/" + name, null).refused(404)));
    }

    @Test
    void aMissionsLeadSavesForItselfUnlessItNamesAScope() {
        String lead = STEWARD.staff.hire(
                ann,
                Staff.steps(
                        Answer.call("save_memory", Map.of("key", "price", "content", "Price is $40")),
                        Answer.call("save_memory", Map.of("key", "price", "content", "Price is $55")),
                        Answer.say("Done.")),
                "save_memory");

        String mission = id(ann.post("/missions", Map.of("goal", "Settle the price", "lead", lead)));

        ann.awaitItems("/runs?status=completed&mission_id=" + mission, 1);
        assertThat(ann.items("/memories")).singleElement().satisfies(memory -> {
            assertThat(memory.path("scope").asString()).isEqualTo("agent");
            assertThat(memory.path("content").asString()).isEqualTo("Price is $55");
        });
    }

    @Test
    void aColleagueWhoReadsTheRunSeesNoPrivateMemoryInItsJournal() {
        save("salary", "My salary is 91000 a year.");
        String agent = STEWARD.staff.hire(
                ann,
                Staff.steps(
                        Answer.call("save_memory", Map.of("key", "bonus", "content", "My bonus is 7777 a year."))
                                .andCall("recall_memory", Map.of()),
                        Answer.say("Done.")),
                "save_memory",
                "recall_memory");
        String steps = "/runs/" + id(ann.run(agent, "Check my salary")) + "/steps";

        assertThat(ann.get(steps).toString()).contains("is 91000", "is 7777");
        assertThat(Colleague.add(ann, "owner").api().get(steps).toString())
                .contains("save_memory", "Done.")
                .doesNotContain("is 91000", "is 7777");
    }

    @Test
    void aColleagueSeesNoPrivateMemoryThatWasReadOnOrReachedThroughAnotherTool() {
        save("salary", "My salary is 91000 a year.");
        String agent = STEWARD.staff.hire(
                ann,
                Map.of("more_tools", List.of("*")),
                Staff.steps(
                        Answer.call("call_tool", Map.of("name", "get_memory", "arguments", Map.of("id", "salary"))),
                        Answer.call("read_more", Map.of("turn", 1, "slot", 1, "offset", 0, "length", 1000))
                                .andCall(
                                        "call_tool",
                                        Map.of("name", "create_goal", "arguments", Map.of("title", "Grow"))),
                        Answer.say("Done.")));
        String steps = "/runs/" + id(ann.run(agent, "Go")) + "/steps";

        assertThat(ann.items(steps))
                .filteredOn(step -> step.toString().contains("is 91000"))
                .hasSize(2);
        assertThat(Colleague.add(ann, "owner").api().get(steps).toString())
                .contains("pursue_unasked")
                .doesNotContain("is 91000");
    }

    @Test
    void aCorrectionThatNamesNoScopeIsSentToTheSharedFact() {
        share("price", "Price is $40");
        String agent = hire(Map.of(), Answer.call("save_memory", Map.of("key", "Price", "content", "Price is $55")));

        assertThat(ann.run(agent, "Correct it").path("output").asString()).contains("scope 'business'");
        assertThat(contents("")).containsExactly("Price is $40");
        share("price", "Price is $55");
        assertThat(contents("")).containsExactly("Price is $55");
    }

    @Test
    void newTagsDoNotMakeAnOldFactTheNewerOne() {
        String old = id(save("price", "Price is $40"));
        share("price", "Price is $55");

        ann.send("PATCH", "/memories/" + old, Map.of("tags", List.of("shop"))).ok();

        assertThat(contents("?tag=shop")).containsExactly("Price is $40");
        assertThat(prompt(ann, hire(Map.of()), "What is the price?"))
                .contains("$55")
                .doesNotContain("$40");
    }

    @Test
    void aDeleteOrRestoreThatIsSentTwiceDoesNotReachAWiderMemory() {
        save("price", "Mine");
        String shared = id(share("price", "Ours"));

        ann.send("DELETE", "/memories/price", null).ok();
        assertThat(ann.send("DELETE", "/memories/price", null).refused(409)).contains(shared);
        assertThat(contents("")).containsExactly("Ours");

        ann.send("DELETE", "/memories/" + shared, null).ok();
        ann.post("/memories/price/restore", null);
        ann.send("POST", "/memories/price/restore", null).refused(409);
        assertThat(contents("")).containsExactly("Mine");
    }

    @Test
    void aBurstOfMemoriesIsSearchableByMeaningAtOnce() {
        save("first", "The delivery van needs new tyres.");
        IntStream.range(0, 60).forEach(n -> save("" + n, "Table " + n + " ordered tea."));
        save("last", "Our lemon cake contains almonds.");

        assertThat(contents("?limit=1&q=nut+allergy")).containsExactly("Our lemon cake contains almonds.");
        assertThat(contents("?limit=1&q=vehicle")).containsExactly("The delivery van needs new tyres.");
    }

    @Test
    void aCorrectionReplacesTheFactAndTheOldOneShowsOnlyAsDatedHistory() {
        JsonNode first = save("price", "Price is $40");
        JsonNode second = save("Price", "price is now $55");

        assertThat(contents("?q=how+much+does+it+cost")).containsExactly("price is now $55");
        assertThat(contents("?q=40")).doesNotContain("Price is $40");
        assertThat(prompt(ann, hire(Map.of()), "What is the price?"))
                .contains("$55")
                .doesNotContain("$40");
        assertThat(ann.get("/memories/price").path("history"))
                .containsExactly(Json.tree(Map.of(
                        "content",
                        "Price is $40",
                        "held_from",
                        first.get("updated_at"),
                        "held_until",
                        second.get("updated_at"))));
    }

    @Test
    void aRunIsGivenOnlyTheMemoriesThatBearOnItsTask() {
        save("supplier", "Our milk comes from Hillside Dairy.");
        save("wifi", "The router is behind the counter.");

        assertThat(prompt(ann, hire(Map.of()), "Order more milk"))
                .contains("supplier: Our milk comes from Hillside Dairy.")
                .doesNotContain("router");
    }

    @Test
    void anAgentReachesItsOwnItsDepartmentsAndTheBusinesssMemories() {
        String seller = hire(
                Map.of("department", "Trade"),
                Answer.call("save_memory", Map.of("key", "a", "content", "Discount note one", "scope", "agent"))
                        .andCall(
                                "save_memory",
                                Map.of("key", "b", "content", "Discount note two", "scope", "department"))
                        .andCall(
                                "save_memory",
                                Map.of("key", "c", "content", "Discount note three", "scope", "business"))
                        .andCall(
                                "save_memory",
                                Map.of(
                                        "key",
                                        "d",
                                        "content",
                                        "Discount note four",
                                        "scope",
                                        "agent",
                                        "shared_with",
                                        "sdr")));
        assertThat(ann.run(seller, "Take notes").path("output").asString()).contains("only your own");
        Api bob = Colleague.add(ann, "member").api();

        assertThat(prompt(bob, hire(Map.of("department", "trade")), "Any discount?"))
                .contains("two", "three")
                .doesNotContain("note one");
        assertThat(prompt(bob, hire(Map.of()), "Any discount?"))
                .contains("three")
                .doesNotContain("note one", "note two");
        assertThat(bob.items("/memories?q=discount")).hasSize(3);
        assertThat(contents("?scope=agent&shared_with=" + seller)).containsExactly("Discount note one");
    }

    @Test
    void aGuestsRunIsGivenNothing() {
        ann.post("/memories", Map.of("key", "margin", "content", "Our margin is 60%.", "scope", "business"));
        Api guest = Colleague.guestOf(ann).api();
        String agent = hire(Map.of());
        guest.run(agent, "Hello");

        assertThat(prompt(guest, agent, "What is your margin?")).doesNotContain("60%", "Hello");
    }

    @Test
    void aRunHearsOfItsAgentsLastTwentyRunsInAFewLines() {
        String agent = hire(Map.of());
        IntStream.rangeClosed(1, 21).forEach(n -> ann.run(agent, "Task " + n + ". " + "Details. ".repeat(50)));

        String prompt = prompt(ann, agent, "Next");

        assertThat(prompt)
                .containsSubsequence("completed: Task 21. ", "=> Done.", "completed: Task 2. ")
                .doesNotContain("Task 1. ");
        assertThat(prompt).hasSizeLessThan(2500);
    }

    @Test
    void memoriesAreUpdatedDeletedAndRestoredByKeyAndFilteredByTag() {
        ann.post("/memories", Map.of("key", "hours", "content", "We open at nine.", "tags", List.of("Shop")));
        save("office", "The office opens at ten.");

        ann.send("PATCH", "/memories/hours", Map.of("content", "We open at eight."))
                .ok();
        assertThat(contents("?q=open&tag=shop"))
                .isEqualTo(contents("?tag=SHOP"))
                .containsExactly("We open at eight.");
        ann.send("DELETE", "/memories/hours", null).ok();
        assertThat(contents("?q=open")).isEqualTo(contents("")).containsExactly("The office opens at ten.");
        ann.post("/memories/hours/restore", null);
        assertThat(contents("?q=eight")).startsWith("We open at eight.");
    }

    @Test
    void anExpiredMemoryIsRecalledNoMoreAndLeavesTheIndex() {
        ann.post(
                "/memories",
                Map.of(
                        "key",
                        "offer",
                        "content",
                        "Half price today.",
                        "expires_at",
                        Instant.now().plusMillis(1500)));
        Database db = STEWARD.bean(Database.class);
        var workspace = new WorkspaceId(UUID.fromString(id(ann.get("/workspace"))));

        eventually(() -> !db.in(workspace, () -> db.exists("select from passages where kind = 'memory'")));

        assertThat(contents("")).isEmpty();
        ann.send("GET", "/memories/offer", null).refused(404);
    }

    @Test
    void badInputIsRefusedByField() {
        Map.of(
                        "expires_at",
                        Map.of("expires_at", "2001-01-01T00:00:00Z"),
                        "shared_with: must name",
                        Map.of("scope", "agent"),
                        "shared_with: is no agent's department",
                        Map.of("scope", "department", "shared_with", "nowhere"),
                        "content",
                        Map.of("content", " "))
                .forEach((problem, fields) -> {
                    var body = new HashMap<>(Map.of("key", "k", "content", "c"));
                    body.putAll(fields);
                    assertThat(ann.send("POST", "/memories", body).refused(422)).startsWith(problem);
                });
    }

    private JsonNode save(String key, String content) {
        return ann.post("/memories", Map.of("key", key, "content", content));
    }

    private JsonNode share(String key, String content) {
        return ann.post("/memories", Map.of("key", key, "content", content, "scope", "business"));
    }

    private List<String> contents(String filter) {
        return ann.items("/memories" + filter).stream()
                .map(memory -> memory.path("content").asString())
                .toList();
    }

    private String hire(Map<String, Object> fields, Answer... calls) {
        var all = new HashMap<>(fields);
        all.put("tools", List.of("save_memory", "recall_memory"));
        return STEWARD.staff.hire(ann, all, calls.length == 0 ? _ -> Answer.say("Done.") : callsThenEchoes(calls));
    }

    private static String prompt(Api person, String agent, String task) {
        person.run(agent, task);
        return String.join("\n", STEWARD.staff.requestsOf(agent).getLast().said());
    }
}
