package steward.app.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Staff.sendEmail;
import static steward.app.Staff.steps;

import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import steward.app.TestSteward;
import steward.testkit.models.Answer;
import steward.testkit.models.Fault;
import steward.testkit.models.ModelStandIn;
import steward.testkit.models.WireFormat;
import tools.jackson.databind.JsonNode;

/** What providers demand of a run across a restart. */
class ProvidersTest {
    @Test
    void signedReasoningReturnsUnchangedAfterARestartDuringItsApproval() {
        try (var claude = ModelStandIn.start(
                        WireFormat.ANTHROPIC,
                        steps(sendEmail("signed@example.com").signed(), Answer.say("Sent.")));
                var steward = TestSteward.start(claude.settings())) {
            String run = steward.api.start("sdr", "Write");
            JsonNode card = steward.api.awaitCard(run);
            steward.api.awaitStatus("/runs/" + run, "waiting");

            steward.restart(Map.of());
            steward.api.decide(card, "approve").ok();

            assertThat(steward.api.awaitEnd(run).path("output").asString()).isEqualTo("Sent.");
            assertThat(claude.rejections()).isEmpty();
            assertThat(claude.requests().getLast().replies().getFirst().signatures())
                    .isNotEmpty();
        }
    }

    @Test
    void aSpentQuotaHoldsTheWorkAndAlertsOnce() {
        try (var steward = TestSteward.start(Map.of())) {
            String agent = steward.hire(_ -> Answer.fail(new Fault.QuotaSpent()));

            IntStream.range(0, 3).forEach(each -> steward.api.start(agent, "Task " + each));

            assertThat(steward.api.awaitItems("/runs?status=waiting", 3))
                    .allMatch(run -> run.path("waiting_on").asString().equals("a model"));
            assertThat(steward.api.items("/notices"))
                    .singleElement()
                    .extracting(notice -> notice.path("title").asString())
                    .isEqualTo("Work is waiting for a model");
        }
    }
}
