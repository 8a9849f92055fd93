package steward.app.budgets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static steward.app.Api.eventually;
import static steward.app.Api.id;
import static steward.app.Staff.PRICED_MODEL;
import static steward.app.Staff.callsThenEchoes;
import static steward.app.Staff.task;

import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import steward.app.Api;
import steward.app.TestSteward;
import steward.testkit.models.Answer;
import steward.testkit.models.Conversation;
import tools.jackson.databind.JsonNode;

/** Spend is counted from what the model stand-in served, not from Steward's own figures. */
class BudgetsTest {

    private final TestSteward steward = TestSteward.shared();
    private final Api api = steward.newWorkspace();
    private final AtomicLong microUsd = new AtomicLong();

    private Answer costing(Conversation asked, Answer answer) {
        int input = Math.min(1000, asked.tokens());
        int output = Math.min(3000, asked.outputCap());
        microUsd.addAndGet(Math.round(input * 2.5 + output * 10));
        return answer.using(input, output);
    }

    private String spender() {
        return steward.staff.hire(
                api,
                Map.of("model", PRICED_MODEL, "max_steps", 200, "tools", List.of("find_agents")),
                asked -> costing(asked, Answer.call("find_agents", Map.of("query", "step " + asked.step()))));
    }

    private List<JsonNode> notices(String title) {
        return api.items("/notices").stream()
                .filter(notice -> notice.path("title").asString().endsWith(title))
                .toList();
    }

    @Test
    void aRunFailsAtItsBudgetWithTheReason() {
        JsonNode run =
                api.post("/runs?wait=60", Map.of("agent", spender(), "input", "Spend", "budget", Map.of("usd", 0.2)));

        assertThat(run.path("status").asString()).isEqualTo("failed");
        assertThat(run.path("error").asString()).contains("run budget", "of $0.20");
        assertThat(microUsd.get()).isBetween(120_000L, 200_000L);
        assertThat(run.at("/usage/usd").asDouble() * 1e6).isCloseTo(microUsd.doubleValue(), within(20.0));
        assertThat(api.items("/costs?by=agent").getFirst().path("usd")).isEqualTo(run.at("/usage/usd"));
    }

    @Test
    void tenLoopingChildrenStayWithinTheMissionsBudgetUntilTheOwnerRaisesIt() {
        String child = spender();
        Answer fanOut = IntStream.range(0, 10)
                .boxed()
                .reduce(
                        Answer.say("Fanning out."),
                        (all, part) -> all.andCall("spawn_agent", task(child, "part " + part)),
                        (one, _) -> one);
        String lead = steward.staff.hire(
                api,
                Map.of("model", PRICED_MODEL),
                asked -> costing(asked, asked.step() == 0 ? fanOut : Answer.call("wait_for_agents", Map.of())));
        String mission = "/missions/"
                + id(api.post("/missions", Map.of("goal", "Spend", "lead", lead, "budget", Map.of("usd", 0.5))));

        assertThat(api.awaitStatus(mission, "paused").path("paused_by").asString())
                .isEqualTo("mission_budget");
        api.awaitItems("/runs?status=waiting", 11);
        assertThat(microUsd.get()).isBetween(400_000L, 500_000L);
        assertThat(notices("is nearly spent")).hasSizeLessThan(2);
        assertThat(notices("is spent")).hasSize(1);

        JsonNode offer = notices("is spent").getFirst().path("offer");
        assertThat(offer.path("label").asString()).isEqualTo("Raise to $1.00");
        api.post("/budgets/raise", offer.path("arguments"));

        eventually(() -> notices("is spent").size() == 2);
        api.awaitItems("/runs?status=waiting", 11);
        assertThat(microUsd.get()).isBetween(900_000L, 1_000_000L);
    }

    @Test
    void theDaysBudgetStopsEveryRunAfterOneWarning() {
        api.send("PUT", "/budgets", Map.of("day", Map.of("usd", 0.6, "tokens", 1_000_000)))
                .ok();
        String agent = spender();

        List<String> runs =
                IntStream.range(0, 2).mapToObj(_ -> api.start(agent, "Spend")).toList();

        assertThat(runs)
                .allSatisfy(run ->
                        assertThat(api.awaitEnd(run).path("error").asString()).contains("day budget"));
        assertThat(microUsd.get()).isLessThanOrEqualTo(600_000L);
        assertThat(notices("is nearly spent")).hasSize(1);
    }

    @Test
    void tokensBindAModelWithNoPriceAndDollarsAreRefusedForIt() {
        var tokens = new AtomicLong();
        String agent = steward.staff.hire(
                api,
                asked -> {
                    tokens.addAndGet(asked.tokens() + 400);
                    return Answer.call("find_agents", Map.of("query", "step " + asked.step()))
                            .using(asked.tokens(), 400);
                },
                "find_agents");

        assertThat(api.send("POST", "/runs", Map.of("agent", agent, "input", "Go", "budget", Map.of("usd", 1)))
                        .refused(422))
                .contains("price of openai/stand-in is unknown");
        JsonNode run =
                api.post("/runs?wait=60", Map.of("agent", agent, "input", "Go", "budget", Map.of("tokens", 8000)));

        assertThat(run.path("error").asString()).contains("of 8,000 tokens");
        assertThat(tokens.get())
                .isBetween(2000L, 8000L)
                .isEqualTo(run.at("/usage/total_tokens").asLong());
    }

    @Test
    void anUnpricedChildCannotSpendUnderADollarBudget() {
        String child = steward.staff.hire(api, _ -> Answer.say("Free?"));
        String lead = steward.staff.hire(
                api,
                Map.of("model", PRICED_MODEL, "tools", List.of("spawn_agent")),
                callsThenEchoes(Answer.call("spawn_agent", Map.of("agent", child, "task", "Go", "wait", true))));

        JsonNode run = api.post("/runs?wait=60", Map.of("agent", lead, "input", "Go", "budget", Map.of("usd", 1)));

        assertThat(run.path("output").asString()).contains("is unknown");
        assertThat(steward.staff.requestsOf(child)).isEmpty();
    }

    @Test
    void theDefaultsAreTwoTwentyFiveAndTenDollars() {
        JsonNode budgets = api.get("/budgets");

        assertThat(Stream.of("run", "mission", "day")
                        .map(kind -> budgets.path(kind).path("usd").asInt()))
                .containsExactly(2, 25, 10);
    }
}
