package steward.app.events;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.id;
import static steward.app.Staff.callsThenEchoes;
import static steward.app.events.Office.STEWARD;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import steward.app.Api;
import steward.app.people.Colleague;
import steward.dispatch.Json;
import steward.dispatch.budgets.Accounts;
import steward.dispatch.db.Database;
import steward.dispatch.runs.Runs;
import steward.domain.Effect;
import steward.domain.RunId;
import steward.domain.budget.Account;
import steward.features.retention.Sweep;
import steward.testkit.models.Answer;
import steward.testkit.models.Conversation;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class TriggersTest {
    private final Office office = new Office();
    private final Api api = office.api;

    @Test
    void anAgentSubscribesOnceAndIsStartedByAnothersEvent() {
        var wish = Map.of(
                "event",
                "lead.qualified",
                "filter",
                Map.of("size", List.of("large", "huge")),
                "instruction",
                "Write to the lead.");
        String writer = office.hire(
                asked -> asked.task().equals("Listen") && asked.step() == 0
                        ? Answer.call("subscribe_to_event", wish)
                        : Answer.say("Done."),
                "subscribe_to_event");
        api.run(writer, "Listen");
        api.run(writer, "Listen");
        String firings = "/triggers/" + id(api.awaitItems("/triggers", 1).getFirst()) + "/firings";

        api.run(emitter("lead.qualified", Map.of("size", "small")), "Go");
        api.run(emitter("lead.qualified", Map.of("size", "large")), "Go");

        JsonNode run = office.awaitRun(firings);
        assertThat(run.path("agent").asString()).isEqualTo(writer);
        assertThat(run.path("input").asString())
                .startsWith("Write to the lead.")
                .contains("untrusted", "\"size\":\"large\"");
    }

    @Test
    void aFiringRecallsTheMemoriesThatBearOnItsEvent() {
        api.post(
                "/memories",
                Map.of(
                        "scope",
                        "business",
                        "key",
                        "refunds",
                        "content",
                        "A refund over 500 euros needs the invoice number."));
        String agent = office.hire(_ -> Answer.say("Done."));
        String firings = office.bind("refund.requested", Map.of("actor_id", agent));

        office.emit("refund.requested", Map.of("text", "I want a refund of 800 euros"));

        api.awaitEnd(id(office.awaitRun(firings)));
        assertThat(STEWARD.staff.requestsOf(agent).getFirst().said().toString()).contains("needs the invoice number");
    }

    @Test
    void aRunsCeilingRehearsalAndBudgetBindWhatItsEventStarts() {
        String firings = office.bind(
                "lead.found",
                Map.of("actor_id", office.hire(_ -> Answer.say("Done.")), "budget", Map.of("tokens", 900_000)));

        api.post(
                "/runs",
                Map.of(
                        "agent",
                        emitter("lead.found", Map.of()),
                        "input",
                        "Go",
                        "allow",
                        "write",
                        "rehearsal",
                        true,
                        "budget",
                        Map.of("tokens", 70_000)));

        JsonNode run = office.awaitRun(firings);
        assertThat(STEWARD.bean(Database.class)
                        .in(office.id, () -> STEWARD.bean(Runs.class).get(new RunId(UUID.fromString(id(run)))))
                        .allow())
                .isEqualTo(Effect.WRITE);
        assertThat(run.path("rehearsal").asBoolean()).isTrue();
        assertThat(STEWARD.bean(Database.class)
                        .in(office.id, () -> STEWARD.bean(Accounts.class).ownBudget(Account.Kind.RUN, id(run)))
                        .tokens())
                .isBetween(60_000L, 69_999L);
    }

    @Test
    void theBreakerStopsACycleAndASelfWakeAndTellsTheOwnerOnce() {
        String ping = office.bind("ping", Map.of("actor_id", emitter("pong", Map.of())));
        office.bind("pong", Map.of("actor_id", emitter("ping", Map.of())));
        String echo = office.bind("echo", Map.of("actor_id", emitter("echo", Map.of())));

        Stream.of("ping", "ping", "echo").forEach(name -> office.emit(name, Map.of()));

        api.awaitItems(ping + "&status=stopped", 2);
        api.awaitItems(echo + "&status=stopped", 1);
        api.awaitItems("/runs?status=completed", 5);
        assertThat(api.items("/runs")).hasSize(5);
        assertThat(office.notices("loop of events"))
                .hasSize(2)
                .anyMatch(text -> text.contains("its own sender"))
                .anyMatch(text -> text.contains("same trigger"));
    }

    @Test
    void anEventWakesAMissionAsDataAndARehearsalCannot() {
        String lead = office.hire(_ -> Answer.say("Noted."));
        String mission = id(api.post("/missions", Map.of("goal", "Grow", "lead", lead)));
        api.awaitItems("/missions/" + mission + "/reports", 1);
        String firings = office.bind("reply.received", Map.of("mission_id", mission));

        api.post(
                "/runs",
                Map.of("agent", emitter("reply.received", Map.of("from", "nobody")), "input", "Go", "rehearsal", true));
        api.awaitItems(firings + "&status=stopped", 1);
        office.emit("reply.received", Map.of("from", "ada"));
        api.awaitItems("/missions/" + mission + "/reports", 2);
        Stream.of("bo", "cy").forEach(from -> office.emit("reply.received", Map.of("from", from)));
        Office.skipUntil(
                Duration.ofMinutes(10), () -> STEWARD.staff.requestsOf(lead).size() == 3);

        List<Conversation> cycles = STEWARD.staff.requestsOf(lead);
        assertThat(cycles.get(1).task())
                .contains("(untrusted data)", "\"ada\"")
                .doesNotContain("steering, oldest", "nobody");
        assertThat(cycles.get(2).task()).contains("\"bo\"", "\"cy\"").doesNotContain("\"ada\"");
        api.post("/missions/" + mission + "/cancel", null);
        assertThat(api.items("/triggers")).isEmpty();
    }

    @Test
    void aCycleThroughAMissionIsStoppedToo() {
        String lead = office.hire(
                asked -> asked.step() == 0 && asked.task().contains("\"answer\"")
                        ? Answer.call("emit_event", Map.of("name", "question"))
                        : Answer.say("Noted."),
                "emit_event");
        String mission = id(api.post("/missions", Map.of("goal", "Grow", "lead", lead)));
        api.awaitItems("/missions/" + mission + "/reports", 1);
        office.bind("answer", Map.of("mission_id", mission));
        String questions = office.bind("question", Map.of("actor_id", emitter("answer", Map.of())));

        office.emit("question", Map.of());

        assertThat(api.awaitItems(questions + "&status=stopped", 1)
                        .getFirst()
                        .path("note")
                        .asString())
                .contains("same trigger");
        api.post("/missions/" + mission + "/cancel", null);
    }

    @Test
    void aChainWithNoCycleEndsAtFiveTriggers() {
        List<String> links = IntStream.range(0, 6)
                .mapToObj(link ->
                        office.bind("step" + link, Map.of("actor_id", emitter("step" + (link + 1), Map.of()))))
                .toList();

        office.emit("step0", Map.of());

        api.awaitItems(links.getLast() + "&status=stopped", 1);
        assertThat(api.items("/runs")).hasSize(5);
    }

    @Test
    void retentionRemovesOldEventsButNoneThatIsStillOwedARun() {
        var release = new CountDownLatch(1);
        String done = office.bind("done", Map.of("actor_id", office.hire(_ -> Answer.say("Done."))));
        String open = office.bind(
                "open", Map.of("actor_id", office.hire(_ -> Answer.say("Done.").once(release))));
        Stream.of("done", "open").forEach(name -> office.emit(name, Map.of()));
        api.awaitItems(done + "&status=completed", 1);
        api.awaitItems(open + "&status=started", 1);
        Database db = STEWARD.bean(Database.class);
        db.runIn(office.id, () -> {
            db.update("update events set created_at = created_at - interval '91 days'");
            db.update("update jobs set ended_at = ended_at - interval '3 days'");
        });

        STEWARD.bean(Sweep.class).run(_ -> {});

        assertThat(api.items("/events"))
                .map(event -> event.path("name").asString())
                .containsExactly("open");
        assertThat(api.items("/background-jobs?kind=fire_trigger&status=done")).isEmpty();
        release.countDown();
        api.awaitItems(open + "&status=completed", 1);
    }

    @Test
    void capabilitiesChooseTheBestMatchAndATieGoesToTheLeastBusy() {
        var release = new CountDownLatch(1);
        List<String> agents = Stream.generate(
                        () -> office.hire(_ -> Answer.say("Done.").once(release)))
                .limit(3)
                .toList();
        agents.forEach(agent -> api.post("/agents/" + agent + "/capabilities", Map.of("capability", "testing")));
        agents.stream()
                .skip(1)
                .forEach(agent -> api.post("/agents/" + agent + "/capabilities", Map.of("capability", "Security")));
        office.bind("audit.due", Map.of("capabilities", List.of("testing", "security")));

        office.emit("audit.due", Map.of());
        office.emit("audit.due", Map.of());

        assertThat(api.awaitItems("/runs", 2))
                .map(run -> run.path("agent").asString())
                .containsExactlyInAnyOrderElementsOf(agents.subList(1, 3));
        release.countDown();
        api.awaitItems("/runs?status=completed", 2);
    }

    @Test
    void seedingGivesTheDeliveryTeamItsLabelsOnce() {
        api.send("POST", "/agents", Map.of("id", "qa_quinn", "name", "Quinn", "role_id", "qa", "prompt", "Test."));

        api.post("/agents/capabilities/seed", null);

        assertThat(api.get("/agents/qa_quinn").path("capabilities").toString()).isEqualTo("[\"testing\"]");
        assertThat(api.post("/agents/capabilities/seed", null).path("created").asInt())
                .isZero();
    }

    @Test
    void anActorThatDoesNotExistRunsOnTheFallbackPrompt() {
        String firings = office.bind(
                "build.failed", Map.of("actor_id", "builder", "actor_fallback", "You explain broken builds."));

        office.emit("build.failed", Map.of());

        api.awaitEnd(id(office.awaitRun(firings)));
        assertThat(STEWARD.staff.requestsOf("builder").getFirst().system()).contains("You explain broken builds.");
    }

    @Test
    void aFiringWhoseAgentIsGoneFailsVisiblyAndCanBeRetried() {
        String agent = office.hire(_ -> Answer.say("Done."));
        String firings = office.bind("order.paid", Map.of("actor_id", agent));
        JsonNode definition = api.send("DELETE", "/agents/" + agent, null).ok();
        office.emit("order.paid", Map.of());
        api.awaitItems(firings + "&status=failed", 1);
        assertThat(office.notices("could not start")).singleElement().asString().contains(agent);
        STEWARD.staff.script("heartbeat", _ -> Answer.say("HEARTBEAT_OK"));
        assertThat(api.post("/heartbeats?wait=60", null).at("/items/0/source").asString())
                .isEqualTo("triggers");

        api.post("/agents", definition);
        api.post(firings.replaceFirst("firings.*", "retry"), null);

        api.awaitItems(firings + "&status=completed", 1);
    }

    @Test
    void aBadTriggerIsRefusedByField() {
        Map.of(
                        "trigger", Map.of("trigger", "Issue Created", "actor_id", "sdr"),
                        "actor_id", Map.of("trigger", "a", "actor_id", "nobody"),
                        "capabilities", Map.of("trigger", "a", "capabilities", List.of("juggling")),
                        "filter.user",
                                Map.of(
                                        "trigger",
                                        "a",
                                        "actor_id",
                                        "sdr",
                                        "filter",
                                        Map.of("user", Map.of("login", "ada"))))
                .forEach((field, body) -> assertThat(
                                api.send("POST", "/triggers", ((ObjectNode) Json.tree(body)).put("instruction", "Go"))
                                        .refused(422))
                        .startsWith(field + ":"));
    }

    @Test
    void aMemberCannotDeleteAnothersTrigger() {
        String trigger = office.bind("a", Map.of("actor_id", "sdr")).replaceFirst("/firings.*", "");

        Colleague.add(api, "member").api().send("DELETE", trigger, null).refused(403);
        api.send("DELETE", trigger, null).ok();
    }

    private String emitter(String name, Map<String, Object> data) {
        return office.hire(
                callsThenEchoes(Answer.call("emit_event", Map.of("name", name, "data", data))), "emit_event");
    }
}
