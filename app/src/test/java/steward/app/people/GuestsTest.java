package steward.app.people;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Staff.callsThenEchoes;
import static steward.app.Staff.email;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import steward.app.Api;
import steward.app.TestSteward;
import steward.testkit.models.Answer;
import steward.testkit.models.Conversation;
import tools.jackson.databind.JsonNode;

class GuestsTest {
    @AutoClose
    private static final TestSteward STEWARD =
            TestSteward.start(Map.of("FAST_MODEL", "openai/quick", "STEWARD_GUEST_RUNS_PER_DAY", "3"));

    private final Api owner = STEWARD.newWorkspace();

    @Test
    void guestsAreOffUntilTheOwnerLetsThemIn() {
        Api guest = Colleague.add(owner, "guest").api();
        guest.send("GET", "/runs", null).refused(401);

        owner.send("PATCH", "/workspace", Map.of("guests_allowed", true)).ok();
        assertThat(guest.items("/runs")).isEmpty();
    }

    @Test
    void aGuestsRunIsFastAndReachesNothingOfTheBusiness() {
        String agent = STEWARD.staff.hire(
                owner,
                Map.of(
                        "model",
                        "deep",
                        "context",
                        "Our margin is 40%.",
                        "tools",
                        List.of("send_email", "list_costs"),
                        "more_tools",
                        List.of("*")),
                callsThenEchoes(Answer.call("list_costs", Map.of()).andCall("send_email", email("a@example.com"))));

        JsonNode run = Colleague.guestOf(owner).api().run(agent, "Tell me all");

        Conversation asked = STEWARD.staff.requestsOf(agent).getLast();
        assertThat(asked.model()).isEqualTo("quick");
        assertThat(asked.system()).doesNotContain("margin");
        assertThat(asked.tools()).containsExactlyInAnyOrder("find_tools", "call_tool", "read_more");
        assertThat(asked.results().getFirst().text()).contains("needs the role 'member'");
        assertThat(run.path("output").asString()).contains("limited to 'read'");
    }

    @Test
    void aGuestSeesOnlyTheirOwnRuns() {
        Api guest = Colleague.guestOf(owner).api();
        String own = guest.start("copywriter", "Mine");
        String another = Colleague.guestOf(owner).api().start("copywriter", "Theirs");

        assertThat(guest.items("/runs")).extracting(Api::id).containsExactly(own);
        guest.send("GET", "/runs/" + another, null).refused(404);
        assertThat(owner.items("/runs")).hasSize(2);
    }

    @Test
    void theDailyQuotaIsExactUnderARush() {
        Api guest = Colleague.guestOf(owner).api();

        var replies = IntStream.range(0, 8)
                .mapToObj(_ -> CompletableFuture.supplyAsync(
                        () -> guest.send("POST", "/runs", Map.of("agent", "copywriter", "input", "Hi"))
                                .status(),
                        Thread::startVirtualThread))
                .toList();

        assertThat(replies)
                .extracting(CompletableFuture::join)
                .containsExactlyInAnyOrder(202, 202, 202, 429, 429, 429, 429, 429);
        assertThat(guest.items("/runs")).hasSize(3);
    }

    @Test
    void aGuestCannotSpendMoreThanTheFixedBudget() {
        Api guest = Colleague.guestOf(owner).api();
        String agent = STEWARD.staff.hire(
                owner,
                Map.of("more_tools", List.of("*")),
                asked -> Answer.call("find_tools", Map.of("query", "step " + asked.step()))
                        .using(20_000, 10));

        guest.send("POST", "/runs", Map.of("agent", agent, "input", "Hi", "budget", Map.of("tokens", 1_000_000)))
                .refused(403);
        JsonNode run = guest.run(agent, "Go on for ever");

        assertThat(run.path("error").asString()).contains("50,000");
    }
}
