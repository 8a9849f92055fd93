package steward.app.schedules;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.eventually;
import static steward.app.Api.id;
import static steward.app.schedules.Diary.column;
import static steward.app.schedules.Diary.fields;

import java.time.Instant;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import steward.app.Api;
import steward.app.TestSteward;
import steward.app.guards.Histories;
import steward.app.people.Colleague;
import steward.features.retention.Sweep;
import steward.testkit.models.Answer;
import tools.jackson.databind.JsonNode;

/** On the real Temporal server, in real time. */
class SchedulesTest {
    private static final String NEW_YEAR = "0 0 1 1 *";

    private final TestSteward steward = TestSteward.shared();

    @AutoClose
    private final Diary diary = Diary.in(steward, "Pacific/Auckland");

    private final Api api = diary.api();
    private final String agent = diary.hire(asked -> Answer.say("Did: " + asked.task()));

    @Test
    void withNoZoneTheOwnersIsUsedAndStoredAndTheReplyShowsLocalTimes() {
        JsonNode job = api.post("/schedules", fields("agent", agent, "input", "Count stock", "cron", "0 13 * * *"));

        assertThat(job.path("time_zone").asString()).isEqualTo("Pacific/Auckland");
        List<OffsetDateTime> local = job.path("next_runs_local")
                .valueStream()
                .map(time -> OffsetDateTime.parse(time.asString()))
                .toList();
        assertThat(local)
                .hasSize(5)
                .doesNotHaveDuplicates()
                .allMatch(time -> time.toLocalTime().equals(LocalTime.of(13, 0)));
        assertThat(job.path("next_runs").valueStream().map(time -> Instant.parse(time.asString())))
                .isEqualTo(local.stream()
                        .map(time -> time.toLocalDateTime()
                                .atZone(ZoneId.of("Pacific/Auckland"))
                                .toInstant())
                        .toList());
    }

    @Test
    void aTimeWithNoOffsetIsLocal() {
        int year = diary.now().atZone(ZoneId.of("UTC")).getYear() + 1;

        assertThat(diary.nextRun(diary.set("agent", agent, "input", "Go", "at", year + "-07-01 09:00")))
                .isEqualTo(year + "-06-30T21:00:00Z");
        assertThat(diary.nextRun(diary.set("agent", agent, "input", "Go", "at", year + "-07-01T09:00+02:00")))
                .isEqualTo(year + "-07-01T07:00:00Z");
    }

    @Test
    void badInputIsRefusedByFieldAndSetsNothing() {
        Map.of(
                        fields("cron", "61 * * * *"), "cron: cannot be read",
                        fields("cron", NEW_YEAR, "time_zone", "Mars/Olympus"), "time_zone: must be a time zone",
                        fields("at", "2020-01-01T09:00:00Z"), "at: must be in the future",
                        fields("at", "tomorrow"), "at: must be a date and time",
                        fields("delay_seconds", -5), "delay_seconds: ",
                        fields("cron", NEW_YEAR, "delay_seconds", 5), "cron: give exactly one",
                        fields(), "cron: give exactly one",
                        fields("cron", NEW_YEAR, "agent", "nobody"), "agent: there is no agent",
                        fields("cron", NEW_YEAR, "channel", "pigeon"), "channel: must be one of",
                        fields("cron", NEW_YEAR, "mission", Map.of("goal", "Grow")), "mission: takes the place")
                .forEach((wrong, refusal) -> {
                    var body = fields("agent", agent, "input", "Go");
                    body.putAll(wrong);
                    assertThat(api.send("POST", "/schedules", body).refused(422))
                            .startsWith(refusal);
                });
        assertThat(api.send(
                                "POST",
                                "/schedules",
                                fields("cron", NEW_YEAR, "mission", Map.of("goal", "Grow", "lead", "nobody")))
                        .refused(422))
                .startsWith("mission.lead: ");
        assertThat(api.items("/schedules?origin=manual")).isEmpty();
    }

    @Test
    void aJobFiresOnceAndItsResultIsSentAndKept() {
        String path = diary.set("agent", agent, "input", "Count stock", "delay_seconds", 1);

        JsonNode result = api.awaitStatus(path, "done").path("last_result");

        assertThat(result.path("result").asString()).isEqualTo("Did: Count stock");
        assertThat(result.path("late").asBoolean()).isFalse();
        assertThat(diary.notices("Count stock")).containsExactly("Did: Count stock");
        assertThat(steward.staff.requestsOf(agent)).hasSize(1);
        assertThat(api.send("POST", path + "/resume", null).refused(409)).contains("new time");
        Histories.record("schedule-fires-once", steward.temporal(), Diary.workflowOf(path));

        diary.edit(path, "delay_seconds", 0);
        diary.awaitFirings(path, 2);
    }

    @Test
    void aBurstOfEditsFiresOnceWithTheNewestTextAndADeletedJobNever() {
        String deleted = diary.set("agent", agent, "input", "Never", "cron", NEW_YEAR);
        diary.edit(deleted, "delay_seconds", 2);
        api.send("DELETE", deleted, null).ok();
        String path = diary.set("agent", agent, "input", "Version 0", "cron", NEW_YEAR);

        IntStream.rangeClosed(1, 4)
                .forEach(version -> diary.edit(path, "input", "Version " + version, "delay_seconds", 600));
        diary.edit(path, "input", "Version 5", "delay_seconds", 2);

        api.awaitStatus(path, "done");
        assertThat(column(api.items("/runs"), "input")).containsExactly("Version 5");
    }

    @Test
    void aPlainReminderNeedsNoModelAndIsPrivateToItsMember() {
        Api member = Colleague.add(api, "member").api();
        Api other = Colleague.add(api, "member").api();
        String path =
                "/schedules/" + id(member.post("/reminders", fields("text", "Call the dentist", "delay_seconds", 0)));

        member.awaitStatus(path, "done");

        assertThat(column(member.items("/notices"), "text")).containsExactly("Call the dentist");
        assertThat(api.items("/runs")).isEmpty();
        assertThat(other.items("/notices")).isEmpty();
        assertThat(other.items("/schedules")).isEmpty();
        other.send("GET", path, null).refused(404);
        other.send("DELETE", path, null).refused(404);
    }

    @Test
    void aFiringStartsAMissionButNotASecondBesideIt() {
        String path = diary.set(
                "mission",
                Map.of("goal", "Sell more rye", "lead", agent, "days", 2, "cadence", "PT6H"),
                "cron",
                NEW_YEAR);

        String mission = "/missions/" + diary.runNow(path).path("mission_id").asString();

        assertThat(api.get(mission).path("goal").asString()).isEqualTo("Sell more rye");
        assertThat(api.send("POST", path + "/run", null).refused(409)).contains("has not ended");
        api.post(mission + "/cancel", null);
    }

    @Test
    void aJobThatCannotStartStopsAndSaysWhy() {
        String path = diary.set("agent", agent, "input", "Count stock", "cron", NEW_YEAR);
        api.send("DELETE", "/agents/" + agent, null).ok();

        diary.runNow(path);

        assertThat(api.get(path).path("status").asString()).isEqualTo("failed");
        assertThat(diary.notices("Stopped: Count stock"))
                .singleElement()
                .asString()
                .contains("there is no agent");
        diary.edit(path, "agent", diary.hire(_ -> Answer.say("Counted.")));
        assertThat(api.post(path + "/resume", null).path("next_runs")).hasSize(5);
    }

    @Test
    void aScheduleWhoseWorkflowIsLostStillFiresAndSaysThatItIsLate() {
        String path = diary.set("agent", agent, "input", "Count stock", "cron", NEW_YEAR);
        diary.awaitRest();
        steward.temporal().newUntypedWorkflowStub(Diary.workflowOf(path)).terminate("Lost");
        diary.sql("update schedules set next_run = now() - interval '12 hours' where routine is null");

        eventually(() -> {
            diary.sql("update open_work set check_at = now() where kind = 'schedule'");
            return !api.items(path + "/firings").isEmpty();
        });

        assertThat(diary.awaitFirings(path, 1).getFirst().path("late").asBoolean())
                .isTrue();
        assertThat(diary.notices("Count stock"))
                .singleElement()
                .asString()
                .contains("Late: this was due", "Pacific/Auckland");
    }

    @Test
    void aCancelInTemporalPausesAndADeleteCanBeUndone() {
        String path = diary.set("agent", agent, "input", "Count stock", "cron", NEW_YEAR);
        diary.awaitRest();

        steward.temporal().newUntypedWorkflowStub(Diary.workflowOf(path)).cancel();

        assertThat(api.awaitStatus(path, "paused").path("next_runs")).isEmpty();
        Histories.record("schedule-is-cancelled-in-temporal", steward.temporal(), Diary.workflowOf(path));
        api.send("DELETE", path, null).ok();
        api.send("GET", path, null).refused(404);
        assertThat(api.items("/schedules?origin=manual")).isEmpty();
        assertThat(api.post(path + "/restore", null).path("status").asString()).isEqualTo("paused");
    }

    @Test
    void oldFiringsAndEndedSchedulesAreSweptAndLiveOnesStay() {
        String live = diary.set("agent", agent, "input", "Go on", "cron", NEW_YEAR);
        String ended = diary.set("agent", agent, "input", "Once", "delay_seconds", 0);
        diary.runNow(live);
        api.awaitStatus(ended, "done");
        diary.sql("update firings set fired_at = now() - interval '91 days'");
        diary.sql("update schedules set updated_at = now() - interval '91 days'");

        steward.bean(Sweep.class).run(_ -> {});

        api.send("GET", ended, null).refused(404);
        assertThat(api.items(live + "/firings")).isEmpty();
        assertThat(api.get(live).at("/last_result/result").asString()).isEqualTo("Did: Go on");
    }
}
