package steward.app.schedules;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.eventually;
import static steward.app.Api.id;
import static steward.app.Staff.callsThenEchoes;
import static steward.app.schedules.Diary.column;
import static steward.app.schedules.Diary.fields;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import steward.app.Api;
import steward.app.Staff;
import steward.app.TestSteward;
import steward.app.people.Colleague;
import steward.dispatch.work.Pauses;
import steward.features.schedules.RoutineAlarm;
import steward.testkit.models.Answer;
import tools.jackson.databind.JsonNode;

/** What schedules and events start stays under the pause, the mission and the budget that it came from, and knows nothing private. */
class SequelsTest {
    private static final String NEW_YEAR = "0 0 1 1 *";
    private static final String SECRET = "Gruyere";

    private final TestSteward steward = TestSteward.shared();

    @AutoClose
    private final Diary diary = Diary.in(steward, "UTC");

    private final Api api = diary.api();

    private static Answer emit(String name) {
        return Answer.call("emit_event", Map.of("name", name));
    }

    private static String bind(Api maker, String event, String agent) {
        return "/triggers/"
                + id(maker.post(
                        "/triggers", Map.of("trigger", event, "actor_id", agent, "instruction", "Order cheese")))
                + "/firings?status=";
    }

    private String missionThatCalls(Answer... calls) {
        String lead = diary.hire(callsThenEchoes(calls), "create_schedule", "emit_event");
        String mission = "/missions/" + id(api.post("/missions", Map.of("goal", "Grow", "lead", lead)));
        api.awaitItems(mission + "/reports", 1);
        return mission;
    }

    private void awaitHeldByAPause(String path) {
        eventually(() -> steward.temporal()
                .newUntypedWorkflowStub(Diary.workflowOf(path))
                .query("status", Object.class)
                .toString()
                .contains(Pauses.RESUMPTION));
    }

    @Test
    void aPauseHoldsSlotsWhichThenCatchUpOnceWithTheirLatestText() {
        String agent = diary.hire(asked -> Answer.say(asked.task()));
        api.post("/workspace/pause", null);
        String job = diary.set("agent", agent, "input", "Old text", "delay_seconds", 0);
        String mission = diary.set("mission", Map.of("goal", "Grow"), "delay_seconds", 0);
        api.awaitStatus("/schedules/" + id(api.post("/reminders", Map.of("text", "Call", "delay_seconds", 0))), "done");
        List.of(job, mission).forEach(this::awaitHeldByAPause);

        diary.sql("update schedules set next_run = next_run - interval '1 hour' where input = 'Old text'");
        diary.edit(job, "input", "New text");
        api.send("DELETE", mission, null).ok();
        api.post("/workspace/resume", null);

        JsonNode firing = diary.awaitFirings(job, 1).getFirst();
        assertThat(firing.path("result").asString()).isEqualTo("New text");
        assertThat(firing.path("late").asBoolean()).isTrue();
        assertThat(api.items("/missions")).isEmpty();
    }

    @Test
    void cancellingAMissionEndsWhatItScheduledAndWhatItsEventsStartedWithTheirCards() {
        List<String> askers = Stream.of("When?", "Where?")
                .map(question ->
                        diary.hire(callsThenEchoes(Answer.call("ask_user", Map.of("question", question))), "ask_user"))
                .toList();
        String firings = bind(api, "lead.found", askers.getFirst());
        String mission = missionThatCalls(
                emit("lead.found"),
                Answer.call("create_schedule", fields("agent", askers.getLast(), "input", "Send", "delay_seconds", 0)));
        api.awaitItems("/questions?status=pending", 2);

        api.post(mission + "/cancel", null);

        assertThat(api.items("/questions?status=pending")).isEmpty();
        assertThat(api.items("/runs?status=cancelled")).hasSize(2);
        assertThat(api.items(firings + "stopped")).hasSize(1);
    }

    @Test
    void aPausedMissionsEventsWaitWithoutHoldingUpOthersAndAreChargedToIt() {
        String firings =
                bind(api, "lead.found", diary.hire(_ -> Answer.say("Done.").using(70_000, 10)));
        String mission = missionThatCalls(emit("lead.found"));
        api.awaitItems(firings + "completed", 1);
        assertThat(api.get(mission).findValue("spent").path("tokens").asLong()).isGreaterThan(70_000);

        api.post(mission + "/pause", null);
        diary.sql("update trigger_firings set status = 'waiting'");
        api.post("/events", Map.of("name", "lead.found"));
        api.awaitItems(firings + "completed", 1);
        assertThat(api.items(firings + "waiting")).hasSize(1);

        api.post(mission + "/cancel", null);
        api.awaitItems(firings + "stopped", 1);
    }

    @Test
    void allTheEventsOfARunComeOutOfItsOneBudget() {
        String spender = steward.staff.hire(
                api,
                Map.of("model", Staff.PRICED_MODEL),
                _ -> Answer.say("Checked.").using(100, 4000));
        String firings = bind(api, "lead.found", spender);
        String emitter = steward.staff.hire(
                api,
                Map.of("model", Staff.PRICED_MODEL, "tools", List.of("emit_event")),
                callsThenEchoes(IntStream.range(0, 5)
                        .mapToObj(lead ->
                                Answer.call("emit_event", Map.of("name", "lead.found", "data", Map.of("lead", lead))))
                        .toArray(Answer[]::new)));

        api.awaitEnd(id(api.post("/runs", fields("agent", emitter, "input", "Go", "budget", Map.of("usd", 0.1)))));

        eventually(() -> api.items(firings + "completed").size()
                        + api.items(firings + "failed").size()
                == 5);
        assertThat(api.items(firings + "completed")).hasSizeBetween(1, 3);
        assertThat(column(api.items(firings + "failed"), "note")).allMatch(note -> note.contains("budget"));
    }

    @Test
    void onlyAPersonsOwnTaskReachesTheirPrivateMemories() {
        api.post(
                "/memories",
                Map.of("key", "cheese", "content", "Order cheese as a surprise: " + SECRET, "scope", "user"));
        String agent =
                diary.hire(callsThenEchoes(Answer.call("recall_memory", Map.of("q", "cheese"))), "recall_memory");
        String firings = bind(api, "order.due", agent);

        Colleague.add(api, "member").api().post("/events", Map.of("name", "order.due"));
        api.awaitItems(firings + "completed", 1);
        diary.runNow(diary.set("agent", agent, "input", "Order cheese", "cron", NEW_YEAR));

        assertThat(steward.staff.requestsOf(agent))
                .hasSize(4)
                .noneMatch(asked -> (asked.said() + asked.last().text()).contains(SECRET));
        assertThat(api.run(agent, "Order cheese").path("output").asString()).contains(SECRET);
    }

    @Test
    void aMemberReadsNeitherTheOwnersRemindersInABriefNorTheHeartbeatsRuns() {
        Api member = Colleague.add(api, "member").api();
        api.post("/goals", Map.of("title", "Launch"));
        String reminder = id(api.post("/reminders", Map.of("text", SECRET, "cron", NEW_YEAR)));
        diary.sql(
                "update schedules set next_run = date_trunc('day', now(), 'UTC') + interval '23:59:59.999' where id = ?",
                reminder);

        JsonNode brief = diary.runNow(diary.routine("morning_brief"));
        String heartbeat =
                "/runs/" + api.post("/heartbeats?wait=60", null).path("run_id").asString();

        assertThat(brief.path("result").asString()).contains(SECRET);
        assertThat(member.get("/runs/" + brief.path("run_id").asString()).toString())
                .doesNotContain(SECRET);
        assertThat(api.get(heartbeat).path("agent").asString()).isEqualTo("heartbeat");
        assertThat(member.items("/runs?agent=heartbeat")).isEmpty();
        member.send("GET", heartbeat, null).refused(404);
    }

    @Test
    void aRemovedMembersTriggersEndWithOneNoticeEach() {
        Colleague member = Colleague.add(api, "member");
        String mission = missionThatCalls(emit("unheard"));
        bind(member.api(), "lead.found", "sdr");
        member.api()
                .post(
                        "/triggers",
                        Map.of(
                                "trigger",
                                "lead.found",
                                "instruction",
                                "Look",
                                "mission_id",
                                mission.replace("/missions/", "")));
        api.send("DELETE", "/people/" + member.id(), null).ok();

        api.post("/events", Map.of("name", "lead.found"));

        eventually(() -> api.items("/triggers").isEmpty());
        assertThat(diary.notices("trigger was ended")).hasSize(2);
        assertThat(api.items("/runs")).hasSize(1);
        api.post(mission + "/cancel", null);
    }

    @Test
    void aBacklogLeavesRoomForOtherWorkAndExpiresVisibly() {
        String agent = diary.hire(_ -> Answer.say("Done.").using(75_000, 10));
        String firings = bind(api, "lead.found", agent);
        api.send("PUT", "/budgets", Map.of("day", Map.of("tokens", 100_000))).ok();
        api.run(agent, "Spend most of the day");

        api.post("/events", Map.of("name", "lead.found"));
        eventually(() -> !diary.notices("share of today's budget").isEmpty());
        assertThat(api.run("sdr", "Find cafes").path("status").asString()).isEqualTo("completed");

        diary.sql("update trigger_firings set created_at = created_at - interval '31 days'");
        api.post("/events", Map.of("name", "lead.found"));
        api.awaitItems(firings + "failed", 1);
        assertThat(api.items(firings + "waiting")).hasSize(1);
        assertThat(diary.notices("waited too long")).hasSize(1);
        api.send("DELETE", firings.replaceFirst("/firings.*", ""), null).ok();
    }

    @Test
    void aGoalsActionThatFailedBeforeAnyStepIsTakenAtTheNextSlot() {
        api.post("/goals", fields("title", "Win cafes", "next_action", "List ten cafes", "pursue_unasked", true));
        String pursuit = diary.routine("goal_pursuit");
        api.send("PUT", "/budgets", Map.of("run", Map.of("tokens", 10))).ok();
        assertThat(diary.runNow(pursuit).path("status").asString()).isEqualTo("failed");
        api.send("PUT", "/budgets", Map.of("run", Map.of("tokens", 100_000))).ok();

        api.post(pursuit + "/resume", null);
        diary.sql("update schedules set next_run = now() where routine = 'goal_pursuit'");
        steward.bean(RoutineAlarm.class).ring();

        assertThat(column(diary.awaitFirings(pursuit, 2), "status")).containsExactly("failed", "completed");
    }

    @Test
    void theHeartbeatSaysOnceThatNobodyIsPairedAndIgnoresWhatRetentionRemoves() {
        String agent = diary.hire(_ -> Answer.say("Done."));
        String firings = bind(api, "lead.found", agent);
        api.send("DELETE", "/agents/" + agent, null).ok();
        IntStream.range(0, 2).forEach(_ -> api.post("/events", Map.of("name", "lead.found")));
        String oldest =
                api.awaitItems(firings + "failed", 2).getLast().path("event_id").asString();
        api.post("/heartbeats?wait=60", null);

        diary.sql("delete from events where id = ?", oldest);
        diary.sql("update notices set created_at = created_at - interval '2 days'");

        for (int tick = 0; tick < 2; tick++) {
            assertThat(api.post("/heartbeats?wait=60", null).path("status").asString())
                    .isEqualTo("unchanged");
        }
        assertThat(diary.notices("messenger")).hasSize(1);
    }
}
