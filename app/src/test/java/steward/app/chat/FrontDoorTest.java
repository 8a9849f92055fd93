package steward.app.chat;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.eventually;
import static steward.app.chat.Scripts.eachTurn;
import static steward.app.chat.Scripts.echoing;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import steward.app.Api;
import steward.app.Staff;
import steward.app.TestSteward;
import steward.app.people.Colleague;
import steward.testkit.models.Answer;
import steward.testkit.models.Conversation;
import steward.testkit.models.Recording;

class FrontDoorTest {
    private final TestSteward steward = TestSteward.shared();
    private final Staff staff = steward.staff;
    private final Api api = steward.newWorkspace();
    private final Talk talk = Talk.atTheFrontDoor(api);
    private final int routedBefore = staff.requestsOf("atlas").size();

    private int routingCalls() {
        return staff.requestsOf("atlas").size() - routedBefore;
    }

    private static Answer handOver(String agent) {
        return Answer.call("hand_over", Map.of("agent", agent));
    }

    @Test
    void aSimpleRequestTakesTwoModelCallsAndGoesToOneSpecialist() {
        String first = staff.hire(api, _ -> Answer.say("Here is the post."));
        String second = staff.hire(api, _ -> Answer.say("Me too."));
        staff.script("atlas", _ -> handOver(first).andCall("hand_over", Map.of("agent", second)));

        Talk.Heard heard = talk.say("Write a post");

        assertThat(heard.text()).isEqualTo("Here is the post.");
        assertThat(heard.values("message-metadata", "/messageMetadata/agent")).containsExactly("atlas", first);
        assertThat(List.of(
                        routingCalls(),
                        staff.requestsOf(first).size(),
                        staff.requestsOf(second).size()))
                .containsExactly(1, 1, 0);
        assertThat(staff.requestsOf(first).getFirst().last().text()).isEqualTo("Write a post");
        assertThat(talk.history()).containsExactly("Write a post", "Here is the post.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"@executive_lead what first?", "/CEO what first?", " @executive-lead, what first?"})
    void namingTheAgentTakesNoRoutingCall(String message) {
        staff.script("executive_lead", _ -> Answer.say("Sales."));

        assertThat(talk.say(message).text()).isEqualTo("Sales.");
        assertThat(routingCalls()).isZero();
    }

    @Test
    void theRouterIsShownAFewCandidatesFromASearchAndNotTheRoster() {
        IntStream.range(0, 20)
                .forEach(n -> staff.hire(api, Map.of("description", "Keeps ledger " + n), _ -> Answer.say("")));
        String beekeeper = staff.hire(api, Map.of("description", "Looks after the beehives."), _ -> Answer.say(""));
        staff.script("atlas", _ -> Answer.say("Hello."));

        talk.say("@nobody how are my beehives?");

        Conversation asked = staff.requestsOf("atlas").getLast();
        List<String> candidates = asked.said()
                .getFirst()
                .lines()
                .dropWhile(line -> !line.startsWith("Specialists"))
                .skip(1)
                .takeWhile(line -> line.startsWith("- "))
                .toList();
        assertThat(candidates).hasSize(8).first().asString().contains(beekeeper);
        assertThat(asked.system()).doesNotContain("ledger", "copywriter");
    }

    @Test
    void makeItShorterSeesTheResearchThatWasDone() {
        String writer = staff.hire(
                api,
                asked -> asked.results().isEmpty()
                        ? Answer.call("find_agents", Map.of("query", "outreach emails"))
                        : Answer.say(asked.last() instanceof Conversation.User ? "Short." : "A long answer."),
                "find_agents");
        staff.script("atlas", _ -> handOver(writer));
        talk.say("Research who writes outreach");

        Talk.Heard heard = talk.say("Make it shorter");

        Conversation asked = staff.requestsOf(writer).getLast();
        assertThat(heard.text()).isEqualTo("Short.");
        assertThat(asked.results())
                .singleElement()
                .extracting(Conversation.ToolResult::text)
                .asString()
                .contains("sdr");
        assertThat(asked.replies().getLast().text()).isEqualTo("A long answer.");
    }

    @Test
    void aGoalBecomesAMissionAfterOneTapAndIsDirectedFromTheChat() {
        staff.script("executive_lead", _ -> Answer.say("I made a plan."));
        staff.script("atlas", echoing(Answer.call("propose_mission", Map.of("goal", "Get 50 beta users"))));
        String card = talk.say("Get me 50 beta users")
                .values("tool-approval-request", "/approvalId")
                .getFirst();
        assertThat(api.items("/missions")).isEmpty();

        api.post("/approvals/" + card + "/decision", Map.of("decision", "approve"));

        String mission = Api.id(api.awaitItems("/missions", 1).getFirst());
        eventually(
                () -> talk.history().toString(),
                history -> history.contains("It has started") && history.contains("I made a plan."));
        assertThat(order("get_mission", Map.of("id", mission)).text()).contains("running");
        assertThat(staff.requestsOf("atlas").getLast().said().toString())
                .contains("mission " + mission, "I made a plan.");
        order("direct_mission", Map.of("mission_id", mission, "order", "steer"));
        eventually(() -> staff.requestsOf("executive_lead").getLast().task().contains("About that mission"));
        order("direct_mission", Map.of("mission_id", mission, "order", "pause"));
        api.awaitStatus("/missions/" + mission, "paused");
        assertThat(order("direct_mission", Map.of("mission_id", mission, "order", "resume"))
                        .chunks("tool-output-error"))
                .hasSize(1);
        String resume = order("order_mission", Map.of("mission_id", mission, "order", "resume"))
                .values("tool-approval-request", "/approvalId")
                .getFirst();
        assertThat(api.get("/missions/" + mission).path("status").asString()).isEqualTo("paused");
        api.post("/approvals/" + resume + "/decision", Map.of("decision", "approve"));
        talk.resume().toTheEnd();
        api.awaitStatus("/missions/" + mission, "running");
        String cancel = order("end_mission", Map.of("mission_id", mission))
                .values("tool-approval-request", "/approvalId")
                .getFirst();
        api.post("/approvals/" + cancel + "/decision", Map.of("decision", "approve"));
        api.awaitStatus("/missions/" + mission, "cancelled");
        assertThat(talk.resume().toTheEnd().text()).contains("It is cancelled");
    }

    @Test
    void anAgentOutsideAChatCanNeitherHandOverNorDirectAMission() {
        String agent = staff.hire(
                api,
                echoing(Answer.call("direct_mission", Map.of("mission_id", UUID.randomUUID(), "order", "pause"))
                        .andCall("hand_over", Map.of("agent", "sdr"))),
                "hand_over",
                "direct_mission");

        api.run(agent, "Go");

        assertThat(staff.requestsOf(agent).getLast().results())
                .hasSize(2)
                .allMatch(result -> result.text().contains("Only the agent that answers"));
    }

    @Test
    void aLongTurnGetsAProgressLineMadeFromItsRecordedEvents() {
        var aged = new CountDownLatch(1);
        var narrated = new CountDownLatch(1);
        String agent = staff.hire(
                api,
                eachTurn(
                        Answer.call("find_agents", Map.of("query", "emails")).once(aged),
                        Answer.say("Done.").once(narrated)),
                "find_agents");
        staff.script("narrator", _ -> Answer.say("Found a colleague."));
        Talk.Heard heard = Talk.with(api, agent).begin("Take your time");
        Sql.update(steward, api, "update chat_messages set narrate_at = created_at");
        aged.countDown();

        heard.until("data-progress");
        narrated.countDown();

        assertThat(heard.toTheEnd().values("data-progress", "/data/text")).containsExactly("Found a colleague.");
        assertThat(staff.requestsOf("narrator").getLast().said())
                .singleElement()
                .asString()
                .contains("Take your time", "find_agents returned")
                .doesNotContain("sdr");
    }

    @Test
    void oneSlowStepGetsAProgressLineToo() {
        var narrated = new CountDownLatch(1);
        staff.script("narrator", _ -> Answer.say("Still thinking."));
        Talk.Heard heard = Talk.with(
                        api, staff.hire(api, _ -> Answer.say("Done.").once(narrated)))
                .begin("Think");

        Sql.update(steward, api, "update chat_messages set narrate_at = created_at");
        heard.until("data-progress");
        narrated.countDown();

        assertThat(heard.toTheEnd().values("data-progress", "/data/text")).containsExactly("Still thinking.");
    }

    @Test
    void anotherChatsMissionIsTouchedOnlyAfterATap() {
        String lead = staff.hire(api, _ -> Answer.say("Working."));
        String mission = Api.id(api.post("/missions", Map.of("goal", "Grow", "lead", lead)));

        assertThat(order("direct_mission", Map.of("mission_id", mission, "order", "pause"))
                        .text())
                .contains("did not start that mission");
        Talk.Heard asked =
                order("order_mission", Map.of("mission_id", mission, "order", "steer", "text", "Try dentists"));
        assertThat(asked.chunks("data-approval").toString()).contains("Try dentists");
        api.post(
                "/approvals/" + asked.values("data-approval", "/data/id").getFirst() + "/decision",
                Map.of("decision", "approve"));

        eventually(() -> staff.requestsOf(lead).stream()
                .anyMatch(request -> request.task().contains("Try dentists")));
        assertThat(talk.resume().toTheEnd().text()).contains("It was carried out");
    }

    @Test
    void aMemberConfirmsTheirOwnMissionButNotAColleagues() {
        Api member = Colleague.add(api, "member").api();
        staff.script("executive_lead", _ -> Answer.say("I made a plan."));
        staff.script("atlas", echoing(Answer.call("propose_mission", Map.of("goal", "Grow"))));
        Talk own = Talk.atTheFrontDoor(member);
        String decision = "/approvals/"
                + own.say("Grow").values("data-approval", "/data/id").getFirst() + "/decision";

        Colleague.add(api, "member")
                .api()
                .send("POST", decision, Map.of("decision", "approve"))
                .refused(403);
        member.post(decision, Map.of("decision", "approve"));

        assertThat(own.resume().toTheEnd().text()).contains("It has started");
        assertThat(api.items("/missions")).hasSize(1);
    }

    @Test
    void aHandOverWaitsForTheRoutersOtherCallsWhichTheSpecialistAndLaterTurnsSee() {
        String writer = staff.hire(api, _ -> Answer.say("Written."));
        staff.script(
                "atlas",
                eachTurn(handOver(writer).andCall("propose_mission", Map.of("goal", "Grow")), handOver(writer)));

        Talk.Heard heard = talk.say("Grow, and write a post");
        assertThat(staff.requestsOf(writer)).isEmpty();
        api.post(
                "/approvals/" + heard.values("data-approval", "/data/id").getFirst() + "/decision",
                Map.of("decision", "reject"));
        assertThat(talk.resume().toTheEnd().text()).isEqualTo("Written.");
        talk.say("@" + writer + " Again");

        assertThat(staff.requestsOf(writer))
                .hasSize(2)
                .allSatisfy(asked -> assertThat(asked.results().toString())
                        .contains("Nothing was handed over", "The owner rejected it"));
    }

    @Test
    void aVoiceNoteIsRoutedTitledAndFoundByItsTranscript() {
        String beekeeper = staff.hire(api, Map.of("description", "Looks after the beehives."), _ -> Answer.say(""));
        staff.script("atlas", _ -> Answer.say("Fine."));
        staff.script("titler", asked -> Answer.say(asked.task().contains("beehives") ? "Bees" : "Unknown"));

        talk.send(Talk.file("note.ogg", "audio/ogg", Recording.of("How are my beehives?")));

        assertThat(staff.requestsOf("atlas").getLast().task()).contains("may fit:\n- " + beekeeper);
        eventually(() -> api.get("/chats/" + talk.id()).path("title").asString().equals("Bees"));
        api.awaitItems("/chats?q=beehive", 1);
    }

    private Talk.Heard order(String tool, Map<String, String> arguments) {
        staff.script("atlas", echoing(Answer.call(tool, arguments)));
        return talk.say("About that mission");
    }
}
