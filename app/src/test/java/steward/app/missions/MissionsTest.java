package steward.app.missions;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.eventually;
import static steward.app.Api.id;
import static steward.app.Staff.callsThenEchoes;
import static steward.app.Staff.sendEmail;
import static steward.app.Staff.steps;
import static steward.app.Staff.task;

import io.temporal.client.WorkflowStub;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import steward.app.Api;
import steward.app.TestSteward;
import steward.app.guards.Histories;
import steward.dispatch.Json;
import steward.dispatch.db.Database;
import steward.domain.WorkspaceId;
import steward.testkit.models.Answer;
import tools.jackson.databind.JsonNode;

class MissionsTest {
    private static final Answer WAIT = Answer.call("wait_for_agents", Map.of());

    private final TestSteward steward = TestSteward.shared();
    private final Api api = steward.api;
    private final String to = UUID.randomUUID() + "@example.com";
    private String id;
    private String path;

    private void start(String lead) {
        id = id(api.post("/missions", Map.of("goal", "Win a customer", "lead", lead)));
        path = "/missions/" + id;
    }

    private static Answer plan(String measure, int goal) {
        return Answer.call(
                "set_plan",
                Map.of(
                        "plan",
                        "Write to people.",
                        "targets",
                        List.of(Map.of("description", "Contacts", "measure", measure, "goal", goal))));
    }

    private JsonNode card() {
        return api.awaitItems("/approvals?status=pending&mission_id=" + id, 1).getFirst();
    }

    private WorkflowStub workflow(String kind, String rowId) {
        return steward.temporal().newUntypedWorkflowStub(kind + "-" + rowId);
    }

    @Test
    void itEndsEarlyWhenTheRecordsShowItsTargetMet() {
        start(steward.hire(
                steps(plan("emails_sent", 1), sendEmail(to), Answer.say("I sent forty emails.")), "send_email"));
        api.decide(card(), "approve").ok();

        JsonNode mission = api.awaitStatus(path, "completed");

        assertThat(mission.path("ending").asString()).isEqualTo("goal_met");
        assertThat(api.items(path + "/reports"))
                .singleElement()
                .extracting(report -> report.path("text").asString())
                .asString()
                .contains("the goal is met", "Contacts: 1 of 1 (counted from records)", "send_email: 1 done")
                .containsPattern("Reported by the agent .*\nI sent forty emails");
        Histories.record("mission-meets-its-goal", steward.temporal(), "mission-" + id);
        Histories.record(
                "approval-is-approved",
                steward.temporal(),
                "approval-" + id(api.items("/approvals?mission_id=" + id).getFirst()));
    }

    @Test
    void theLeadsWordCannotOutweighTheRecords() {
        start(steward.hire(callsThenEchoes(
                plan("emails_sent", 3), Answer.call("complete_mission", Map.of("reason", "All sent.")))));

        JsonNode report = api.awaitItems(path + "/reports", 1).getFirst();

        assertThat(report.path("summary").asString()).contains("0 of 3");
        assertThat(api.get(path).path("status").asString()).isEqualTo("running");
    }

    @Test
    void aFigureThatOnlyTheLeadKnowsIsLabelled() {
        start(steward.hire(steps(
                plan("reported", 2),
                Answer.call("report_progress", Map.of("target", "Contacts", "current", 2)),
                Answer.say("Done."))));

        api.awaitStatus(path, "completed");

        assertThat(api.items(path + "/reports").getFirst().path("text").asString())
                .contains("the goal is met, as reported by the agent", "2 of 2 (reported by the agent)");
    }

    @Test
    void steeringWakesTheLeadAtOnceAndAnIdenticalActionJoinsTheOpenCard() {
        String lead = steward.hire(steps(plan("emails_sent", 5), sendEmail(to), Answer.say("Sent.")), "send_email");
        start(lead);
        JsonNode card = card();

        api.post(path + "/steer", Map.of("text", "Focus on bakeries"));

        api.awaitItems("/runs?status=waiting&mission_id=" + id, 2);
        assertThat(steward.staff.requestsOf(lead).getLast().task())
                .contains(
                        "Win a customer",
                        "Write to people.",
                        "(new) Focus on bakeries",
                        "send_email, pending",
                        "cycle 2");
        assertThat(id(card())).isEqualTo(id(card));
        api.decide(card, "approve").ok();
        api.awaitItems(path + "/reports", 2);
        assertThat(steward.mailbox.acceptedFor(to)).hasSize(1);
    }

    @Test
    void aPausedMissionSendsNothingAndCallsNoModelUntilResumed() {
        String lead = steward.hire(steps(sendEmail(to), Answer.say("Sent.")), "send_email");
        start(lead);
        JsonNode card = card();

        assertThat(api.post(path + "/pause", null).path("status").asString()).isEqualTo("paused");
        api.decide(card, "approve").ok();
        api.post(path + "/steer", Map.of("text", "Hurry"));
        eventually(() -> api.get("/approvals/" + id(card) + "/status")
                .path("phase")
                .asString()
                .equals("approved"));
        eventually(() -> api.get(path + "/status").path("phase").asString().equals("paused"));
        assertThat(steward.mailbox.acceptedFor(to)).isEmpty();
        assertThat(steward.staff.requestsOf(lead)).hasSize(1);

        api.post(path + "/resume", null);
        eventually(() -> steward.mailbox.acceptedFor(to).size() == 1);
        api.awaitItems("/runs?mission_id=" + id, 2);
    }

    @Test
    void cancellingStopsATwoLevelFanOutAndVoidsItsCard() {
        String writer = steward.hire(steps(sendEmail(to), Answer.say("Sent.")), "send_email");
        String thinker = steward.hire(_ -> Answer.say("Never.").once(new CountDownLatch(1)));
        String manager = steward.hire(
                steps(
                        Answer.call("spawn_agent", task(writer, "Write"))
                                .andCall("spawn_agent", task(thinker, "Think")),
                        WAIT),
                "spawn_agent",
                "wait_for_agents");
        start(steward.hire(steps(Answer.call("spawn_agent", task(manager, "Manage")), WAIT)));
        JsonNode card = card();
        api.awaitItems("/runs?status=waiting&mission_id=" + id, 3);
        eventually(() -> steward.staff.requestsOf(thinker).size() == 1);
        Supplier<Long> modelCalls = () -> Stream.of(writer, thinker, manager)
                .mapToLong(agent -> steward.staff.requestsOf(agent).size())
                .sum();
        long before = modelCalls.get();

        assertThat(api.post(path + "/cancel", null).path("status").asString()).isEqualTo("cancelled");

        assertThat(api.items("/runs?status=cancelled&mission_id=" + id)).hasSize(4);
        assertThat(api.decide(card, "approve").refused(409)).contains("void");
        eventually(() -> steward.staff.model.aborted().containsAll(steward.staff.requestsOf(thinker)));
        eventually(() -> steward.temporal()
                .listExecutions("Mission = '" + id + "' AND ExecutionStatus = 'Running'")
                .findAny()
                .isEmpty());
        assertThat(api.items(path + "/reports").getFirst().path("text").asString())
                .contains("cancelled");
        assertThat(modelCalls.get()).isEqualTo(before);
        assertThat(steward.mailbox.acceptedFor(to)).isEmpty();
        api.send("POST", path + "/steer", Map.of("text", "Go on")).refused(409);
    }

    @Test
    void anOperatorSeesTheTreeInTemporalAndCanDirectItFromThere() {
        String writer = steward.hire(steps(sendEmail(to), Answer.say("Sent.")), "send_email");
        String lead = steward.hire(asked -> asked.step() == 0 && asked.task().contains("cycle 1,")
                ? Answer.call("spawn_agent", Map.of("agent", writer, "task", "Write", "wait", true))
                : Answer.say("Noted."));
        start(lead);
        JsonNode card = card();
        String writersRun = card.path("run_id").asString();

        JsonNode waiting = eventually(
                () -> api.get("/approvals/" + id(card) + "/status"),
                status -> status.path("phase").asString().equals("pending"));
        assertThat(waiting.path("waiting_on").asString()).isEqualTo("a person's decision");
        assertThat(Instant.parse(waiting.path("next_wake_up").asString())).isInTheFuture();
        assertThat(api.get("/runs/" + writersRun + "/status").path("waiting_on").asString())
                .isEqualTo("approval of send_email");
        assertThat(api.get(path + "/status").path("waiting_on").asString()).isEqualTo("the work of cycle 1");
        assertThat(workflow("approval", id(card))
                        .describe()
                        .getParentExecution()
                        .getWorkflowId())
                .isEqualTo("run-" + writersRun);
        assertThat(workflow("run", writersRun).describe().getStaticSummary()).isEqualTo(writer);
        eventually(
                () -> steward.temporal()
                        .listExecutions("Mission = '" + id + "' AND WorkflowType != 'Notice'")
                        .map(each -> each.getWorkflowType())
                        .sorted()
                        .toList(),
                List.of("AgentRun", "AgentRun", "Approval", "Mission")::equals);

        workflow("mission", id).signal("steer", "From the operator");
        eventually(() -> steward.staff.requestsOf(lead).getLast().task().contains("From the operator"));
        workflow("mission", id).signal("pause");
        api.awaitStatus(path, "paused");
        workflow("run", writersRun).cancel();
        api.awaitStatus("/approvals/" + id(card), "void");
        workflow("mission", id).cancel();
        api.awaitStatus(path, "cancelled");
        eventually(() ->
                api.items(path + "/reports").getFirst().path("kind").asString().equals("final"));
        Histories.record("run-is-cancelled-in-temporal", steward.temporal(), "run-" + writersRun);
        Histories.record("mission-is-steered", steward.temporal(), "mission-" + id);
    }

    @Test
    void workflowsThatTemporalHasLostAreStartedAgainFromTheirRows() {
        start(steward.hire(steps(plan("emails_sent", 1), sendEmail(to), Answer.say("Sent.")), "send_email"));
        JsonNode card = card();
        eventually(() -> api.get("/approvals/" + id(card) + "/status")
                .path("phase")
                .asString()
                .equals("pending"));
        List.of(
                        workflow("approval", id(card)),
                        workflow("run", card.path("run_id").asString()),
                        workflow("mission", id))
                .forEach(lost -> lost.terminate("lost"));
        api.decide(card, "approve").ok();
        eventually(() -> steward.temporal()
                .listExecutions("Mission = '" + id + "' AND ExecutionStatus = 'Running'")
                .findAny()
                .isEmpty());

        // Spares the test the two minutes until the next routine check.
        Database db = steward.bean(Database.class);
        db.runIn(
                Json.convert(api.get("/workspace").path("id"), WorkspaceId.class),
                () -> db.update("update open_work set check_at = ? where mission_id = ?", Instant.EPOCH, id));

        api.awaitStatus(path, "completed");
        assertThat(steward.mailbox.acceptedFor(to)).hasSize(1);
    }
}
