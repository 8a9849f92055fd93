package steward.app.schedules;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.eventually;
import static steward.app.Api.id;
import static steward.app.Staff.callsThenEchoes;
import static steward.app.Staff.sendEmail;
import static steward.app.schedules.Diary.column;
import static steward.app.schedules.Diary.fields;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import steward.app.Api;
import steward.app.Staff;
import steward.app.TestSteward;
import steward.app.chat.Talk;
import steward.testkit.models.Answer;

/** What a run schedules stays within its bounds, and cannot keep itself going. */
class AgentsSchedulingTest {
    private static final String NEW_YEAR = "0 0 1 1 *";

    private final TestSteward steward = TestSteward.shared();

    @AutoClose
    private final Diary diary = Diary.in(steward, "UTC");

    private final Api api = diary.api();

    private static Answer schedule(String agent, Object... when) {
        var arguments = fields(when);
        arguments.putAll(Map.of("agent", agent, "input", "Check the stock"));
        return Answer.call("create_schedule", arguments);
    }

    /** Runs an agent that makes this call, and returns what it was told. */
    private String callUnder(Answer call, Object... bounds) {
        var run = fields(bounds);
        run.putAll(Map.of(
                "agent",
                diary.hire(callsThenEchoes(call), "create_schedule", "run_schedule", "update_schedule"),
                "input",
                "Go"));
        return api.awaitEnd(id(api.post("/runs", run))).path("output").asString();
    }

    private String onlyOneSetByAgents() {
        assertThat(diary.setByAgents()).hasSize(1);
        return "/schedules/" + id(diary.setByAgents().getFirst());
    }

    @Test
    void aRunsCeilingBindsWhatItSchedules() {
        String sender = diary.hire(callsThenEchoes(sendEmail("ceiling@example.com")), "send_email");
        callUnder(schedule(sender, "delay_seconds", 0, "allow", "external"), "allow", "write");

        assertThat(diary.awaitFirings(onlyOneSetByAgents(), 1)
                        .getFirst()
                        .path("result")
                        .asString())
                .contains("limited to 'write'");
    }

    @Test
    void whatARehearsalSchedulesIsARehearsal() {
        callUnder(schedule("copywriter", "delay_seconds", 0, "rehearsal", false), "rehearsal", true);

        String run = diary.awaitFirings(onlyOneSetByAgents(), 1)
                .getFirst()
                .path("run_id")
                .asString();
        assertThat(api.get("/runs/" + run).path("rehearsal").asBoolean()).isTrue();
    }

    @Test
    void allTheFiringsThatARunSetComeOutOfItsOneBudget() {
        String spender = steward.staff.hire(
                api,
                Map.of("model", Staff.PRICED_MODEL),
                _ -> Answer.say("Checked.").using(100, 4000));
        String planner = steward.staff.hire(
                api,
                Map.of("model", Staff.PRICED_MODEL, "tools", List.of("create_schedule")),
                callsThenEchoes(schedule(spender, "cron", NEW_YEAR)));
        api.awaitEnd(id(api.post("/runs", fields("agent", planner, "input", "Go", "budget", Map.of("usd", 0.1)))));
        String path = onlyOneSetByAgents();

        List<String> outcomes =
                column(Stream.generate(() -> diary.runNow(path)).limit(4).toList(), "status");

        assertThat(outcomes).startsWith("completed", "completed").endsWith("failed");
        assertThat(api.get(path).path("status").asString()).isEqualTo("failed");
        assertThat(diary.notices("Stopped: ")).first().asString().contains("budget");
    }

    @Test
    void whatAMissionSchedulesIsChargedToItAndEndsWithIt() {
        String worker = diary.hire(_ -> Answer.say("Checked.").using(70_000, 10));
        String lead = diary.hire(callsThenEchoes(schedule(worker, "cron", NEW_YEAR)), "create_schedule");
        String mission = "/missions/" + id(api.post("/missions", Map.of("goal", "Grow", "lead", lead)));
        api.awaitItems(mission + "/reports", 1);
        String path = onlyOneSetByAgents();

        diary.runNow(path);
        assertThat(api.get(mission).findValue("spent").path("tokens").asLong()).isGreaterThan(70_000);
        api.post(mission + "/cancel", null);

        assertThat(diary.runNow(path).path("result").asString()).contains("mission that set it");
        assertThat(steward.staff.requestsOf(worker)).hasSize(1);
    }

    @Test
    void aRunCannotGetRoundItsBoundsThroughAnotherScheduleOrAMission() {
        String wide = id(api.get(diary.set("agent", "copywriter", "input", "Write", "cron", NEW_YEAR)));

        assertThat(callUnder(Answer.call("run_schedule", Map.of("id", wide)), "rehearsal", true))
                .contains("more than this run may");
        assertThat(callUnder(Answer.call("update_schedule", Map.of("id", wide, "input", "Send")), "allow", "write"))
                .contains("more than this run may");
        assertThat(callUnder(schedule("copywriter", "cron", NEW_YEAR, "budget", Map.of("tokens", 9))))
                .contains("budget: can be set only by a person");
        assertThat(callUnder(
                        Answer.call("create_schedule", fields("cron", NEW_YEAR, "mission", Map.of("goal", "Grow")))))
                .contains("mission: can be set only by a person");
        assertThat(callUnder(Answer.call("update_schedule", Map.of("id", wide, "input", "Write less"))))
                .contains("Write less");
    }

    @Test
    void anAgentThatSetsTheSameScheduleAgainGetsTheFirst() {
        callUnder(schedule("copywriter", "cron", NEW_YEAR));

        assertThat(callUnder(schedule("copywriting", "cron", NEW_YEAR)))
                .contains(onlyOneSetByAgents().replace("/schedules/", ""));
    }

    @Test
    void aScheduledRunThatRecreatesItsScheduleAndWakesItselfIsStopped() {
        String agent = diary.hire(_ -> Answer.say(""), "create_schedule", "run_schedule");
        String path = diary.set("agent", agent, "input", "Check the stock", "cron", NEW_YEAR);
        steward.staff.script(
                agent,
                callsThenEchoes(
                        schedule(agent, "cron", NEW_YEAR),
                        schedule(agent, "delay_seconds", 0),
                        Answer.call("run_schedule", Map.of("id", id(api.get(path))))));

        assertThat(diary.runNow(path).path("result").asString()).contains("That was not done");

        assertThat(diary.setByAgents()).isEmpty();
        assertThat(api.get(path).path("status").asString()).isEqualTo("paused");
        assertThat(diary.notices("Stopped a loop")).singleElement().asString().contains(agent, "paused");
        assertThat(api.items("/runs")).hasSize(1);
    }

    @Test
    void aScheduleCannotKeepItselfGoingByWayOfAnEvent() {
        String crier =
                diary.hire(callsThenEchoes(Answer.call("emit_event", Map.of("name", "stock.low"))), "emit_event");
        String listener = diary.hire(callsThenEchoes(schedule(crier, "delay_seconds", 0)), "create_schedule");
        api.post("/triggers", Map.of("trigger", "stock.low", "actor_id", listener, "instruction", "Have it checked"));

        diary.set("agent", crier, "input", "Begin", "delay_seconds", 0);

        eventually(() -> !diary.notices("Stopped a loop").isEmpty());
        assertThat(diary.setByAgents()).isEmpty();
    }

    @Test
    void aResultComesBackToTheChatThatAskedForIt() {
        String counter = diary.hire(_ -> Answer.say("Twelve loaves."));
        Talk talk = Talk.with(
                api,
                diary.hire(
                        Staff.steps(schedule(counter, "delay_seconds", 1), Answer.say("I will.")), "create_schedule"));

        talk.say("Check the stock in a second");

        api.awaitStatus(onlyOneSetByAgents(), "done");
        assertThat(talk.history())
                .filteredOn(text -> text.contains("Twelve loaves."))
                .hasSize(1);
        assertThat(diary.notices("Check the stock")).containsExactly("Twelve loaves.");
    }

    @Test
    void twoAgentsCannotWakeEachOtherForEver() {
        String ping = diary.hire(_ -> Answer.say(""), "create_schedule");
        String pong = diary.hire(callsThenEchoes(schedule(ping, "delay_seconds", 0)), "create_schedule");
        steward.staff.script(ping, callsThenEchoes(schedule(pong, "delay_seconds", 0)));

        api.awaitStatus(diary.set("agent", ping, "input", "Begin", "delay_seconds", 0), "done");
        api.awaitStatus(onlyOneSetByAgents(), "done");

        assertThat(diary.setByAgents()).hasSize(1);
        assertThat(diary.notices("Stopped a loop")).hasSize(1);
    }
}
