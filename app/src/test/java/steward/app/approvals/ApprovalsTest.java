package steward.app.approvals;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.eventually;
import static steward.app.Api.id;
import static steward.app.Staff.callsThenEchoes;
import static steward.app.Staff.email;
import static steward.app.Staff.sendEmail;
import static steward.app.Staff.steps;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import steward.app.Api;
import steward.app.TestSteward;
import steward.dispatch.Json;
import steward.testkit.mail.Mail;
import steward.testkit.mail.Mailbox;
import steward.testkit.models.Answer;
import steward.testkit.models.Conversation;
import tools.jackson.databind.JsonNode;

class ApprovalsTest {
    private final TestSteward steward = TestSteward.shared();
    private final Api api = steward.api;
    private final String to = UUID.randomUUID() + "@example.com";

    private String writer() {
        return steward.hire(callsThenEchoes(sendEmail(to)), "send_email");
    }

    private List<Mail> sent() {
        return steward.mailbox.acceptedFor(to);
    }

    private String outputOf(String run) {
        return api.awaitEnd(run).path("output").asString();
    }

    @Test
    void nothingIsSentBeforeApprovalAndExactlyThatEmailAfter() {
        String run = api.start(writer(), "Write");
        JsonNode card = api.awaitCard(run);
        api.awaitStatus("/runs/" + run, "waiting");
        assertThat(card.path("arguments")).isEqualTo(Json.tree(email(to)));
        assertThat(sent()).isEmpty();

        api.decide(card, "approve").ok();

        assertThat(outputOf(run)).contains("\"status\":\"done\"");
        assertThat(sent())
                .singleElement()
                .extracting(Mail::subject)
                .isEqualTo(email(to).get("subject"));
        assertThat(api.get("/approvals/" + id(card)).at("/receipt/message_id").asString())
                .isEqualTo(sent().getFirst().messageId());
        assertThat(api.items("/audit?subject=" + id(card)).reversed())
                .extracting(entry -> entry.path("source").asString() + " "
                        + entry.path("action").asString())
                .containsExactly("ai send_email", "user decide_approval", "system send_email_done");
    }

    @Test
    void theFirstDecisionWinsAndTheLoserIsToldIt() {
        String run = api.start(writer(), "Write");
        JsonNode card = api.awaitCard(run);

        api.decide(card, "reject").ok();

        assertThat(api.decide(card, "approve").refused(409)).contains("already rejected");
        api.decide(card, "reject").ok();
        assertThat(outputOf(run)).contains("rejected");
        assertThat(sent()).isEmpty();
    }

    @Test
    void manyApprovalsAtOnceSendOnce() {
        String run = api.start(writer(), "Write");
        JsonNode card = api.awaitCard(run);

        IntStream.range(0, 8)
                .parallel()
                .forEach(_ -> api.decide(card, "approve").ok());

        api.awaitEnd(run);
        assertThat(sent()).hasSize(1);
    }

    @Test
    void threeCallsInOneReplyGetThreeCardsAndTheirOwnResults() {
        String agent = steward.hire(
                steps(
                        sendEmail("1" + to)
                                .andCall("send_email", email("2" + to))
                                .andCall("send_email", email("3" + to)),
                        Answer.say("Done.")),
                "send_email");
        String run = api.start(agent, "Write");
        List<JsonNode> cards = api.awaitItems("/approvals?run_id=" + run, 3).reversed();

        api.decide(cards.get(2), "approve").ok();
        api.decide(cards.get(0), "reject").ok();
        api.decide(cards.get(1), "approve").ok();

        api.awaitEnd(run);
        assertThat(Stream.of("1", "2", "3")
                        .map(n -> steward.mailbox.acceptedFor(n + to).size()))
                .containsExactly(0, 1, 1);
        Conversation last = steward.staff.requestsOf(agent).getLast();
        Function<Integer, String> resultOf = index -> last.results().stream()
                .filter(result -> result.callId()
                        .equals(last.replies().getFirst().calls().get(index).id()))
                .findAny()
                .orElseThrow()
                .text();
        assertThat(resultOf.apply(0)).contains("rejected");
        assertThat(resultOf.apply(1)).contains("2" + to);
        assertThat(resultOf.apply(2)).contains("3" + to);
    }

    @Test
    void anEditSendsTheEditedEmailAndABadEditLeavesTheCardOpen() {
        String run = api.start(writer(), "Write");
        JsonNode card = api.awaitCard(run);
        String decision = "/approvals/" + id(card) + "/decision";

        assertThat(api.send("POST", decision, Map.of("decision", "edit", "arguments", Map.of("to", "not an address")))
                        .refused(422))
                .contains("to:");
        api.post(decision, Map.of("decision", "edit", "arguments", Map.of("subject", "A better subject")));

        assertThat(outputOf(run)).contains("A better subject");
        assertThat(sent()).singleElement().extracting(Mail::subject).isEqualTo("A better subject");
        api.decide(card, "approve").refused(409);
    }

    @Test
    void aRevisionNeedsItsOwnApproval() {
        String agent = steward.hire(
                asked -> asked.step() == 2
                        ? Answer.say("Done.")
                        : Answer.call(
                                "send_email",
                                Map.of(
                                        "to",
                                        to,
                                        "subject",
                                        "Hello",
                                        "body",
                                        asked.last().text().contains("shorter") ? "Short." : "Very long.")),
                "send_email");
        String run = api.start(agent, "Write");

        api.post(
                "/approvals/" + id(api.awaitCard(run)) + "/decision",
                Map.of("decision", "edit", "note", "Make it shorter"));

        JsonNode revised = api.awaitCard(run);
        assertThat(sent()).isEmpty();
        api.decide(revised, "approve").ok();
        api.awaitEnd(run);
        assertThat(sent())
                .singleElement()
                .extracting(mail -> mail.body().strip())
                .isEqualTo("Short.");
    }

    @Test
    void aBatchLeavesWhatIsDecidedAlone() {
        String agent = steward.hire(
                steps(sendEmail("1" + to).andCall("send_email", email(to)), Answer.say("Done.")), "send_email");
        String run = api.start(agent, "Write");
        List<JsonNode> cards = api.awaitItems("/approvals?run_id=" + run, 2).reversed();
        api.decide(cards.getFirst(), "reject").ok();

        JsonNode result = api.post(
                "/approvals/decisions",
                Map.of("ids", cards.stream().map(Api::id).toList(), "decision", "approve"));

        assertThat(result.findValuesAsString("status")).containsExactly("rejected", "approved");
        api.awaitEnd(run);
        assertThat(sent()).hasSize(1);
        assertThat(steward.mailbox.acceptedFor("1" + to)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"reject, 1, unknown", "approve, 2, done"})
    void anUnknownOutcomeIsPutToTheOwnerAndNeverResentBlindly(String decision, int copies, String told) {
        String run = api.start(writer(), "Write");
        JsonNode card = api.awaitCard(run);
        steward.mailbox.failNext(Mailbox.Fault.RECORD_THEN_DROP);
        api.decide(card, "approve").ok();

        JsonNode question = api.awaitCard(run);
        assertThat(question.path("kind").asString()).isEqualTo("resend");
        assertThat(api.get("/approvals/" + id(card)).path("outcome").asString()).isEqualTo("unknown");
        assertThat(sent()).hasSize(1);

        api.decide(question, decision).ok();
        assertThat(outputOf(run)).contains("\"status\":\"" + told + "\"");
        assertThat(sent()).hasSize(copies);
    }

    @Test
    void aBusyMailServerIsTriedAgainUnderTheSameApproval() {
        String run = api.start(writer(), "Write");
        JsonNode card = api.awaitCard(run);
        steward.mailbox.failNext(Mailbox.Fault.BUSY);

        api.decide(card, "approve").ok();

        assertThat(outputOf(run)).contains("\"status\":\"done\"");
        assertThat(sent()).hasSize(1);
    }

    @Test
    void aRefusedEmailIsReportedAsNotSent() {
        String run = api.start(writer(), "Write");
        JsonNode card = api.awaitCard(run);
        steward.mailbox.failNext(Mailbox.Fault.NO_SUCH_USER);

        api.decide(card, "approve").ok();

        assertThat(outputOf(run)).contains("did not happen", "550");
        assertThat(sent()).isEmpty();
    }

    @Test
    void aPersonsOwnCallNeedsNoCardAndIsSentOnce() {
        for (int repeat = 0; repeat < 2; repeat++) {
            assertThat(api.send("POST", "/operations/send_email?wait=60", email(to), "Idempotency-Key", to)
                            .ok()
                            .path("outcome")
                            .asString())
                    .isEqualTo("done");
        }
        assertThat(sent()).hasSize(1);
    }

    @Test
    void theCeilingAndARehearsalBindChildren() {
        String lead = steward.hire(
                callsThenEchoes(Answer.call("spawn_agent", Map.of("agent", writer(), "task", "Write", "wait", true))),
                "spawn_agent");

        JsonNode limited = api.post("/runs?wait=60", Map.of("agent", lead, "input", "Go", "allow", "write"));
        JsonNode rehearsed = api.post("/runs?wait=60", Map.of("agent", lead, "input", "Go", "rehearsal", true));

        assertThat(limited.path("output").asString()).contains("limited to 'write'");
        assertThat(rehearsed.path("output").asString()).contains("rehearsal");
        assertThat(api.items("/approvals?status=rehearsed&run_id=" + id(rehearsed.at("/children/0"))))
                .hasSize(1);
        assertThat(sent()).isEmpty();
    }

    @Test
    void aStandingRuleCoversOnlyItsLimitsAndItsDailyCap() {
        String agent =
                steward.hire(asked -> asked.step() == 0 ? sendEmail(asked.task()) : Answer.say("Done."), "send_email");
        JsonNode rule = api.post(
                "/standing-rules",
                Map.of(
                        "operation",
                        "send_email",
                        "agent",
                        agent,
                        "daily_cap",
                        2,
                        "limits",
                        List.of(Map.of("argument", "to", "ends_with", "@example.com"))));

        api.awaitCard(api.start(agent, "stranger@example.com.evil.test"));
        List<String> runs = IntStream.range(0, 5)
                .parallel()
                .mapToObj(_ -> api.start(agent, to))
                .toList();

        eventually(() -> runs.stream()
                .map(run -> api.items("/approvals?status=pending&run_id=" + run).size()
                        + (api.get("/runs/" + run).path("ended").asBoolean() ? 1 : 0))
                .allMatch(count -> count == 1));
        assertThat(sent()).hasSize(2);
        assertThat(api.send("DELETE", "/standing-rules/" + id(rule), null)
                        .ok()
                        .path("revoked_at")
                        .isString())
                .isTrue();
    }

    @Test
    void aStandingRuleNeverSendsTheSameEmailTwice() {
        String agent = steward.hire(steps(sendEmail(to).andCall("send_email", email(to)), sendEmail(to)), "send_email");
        api.post("/standing-rules", Map.of("operation", "send_email", "agent", agent, "daily_cap", 10));

        api.awaitCard(api.start(agent, "Write"));

        assertThat(sent()).hasSize(1);
    }

    @Test
    void aResendThatFailsLeavesTheOutcomeUnknown() {
        String run = api.start(writer(), "Write");
        steward.mailbox.failNext(Mailbox.Fault.RECORD_THEN_DROP, Mailbox.Fault.NO_SUCH_USER);
        api.decide(api.awaitCard(run), "approve").ok();
        api.decide(api.awaitCard(run), "approve").ok();

        assertThat(outputOf(run)).contains("may or may not have happened");
    }

    @Test
    void anApprovalHeldByAPauseIsVoidedIfTheActionHasChangedMeanwhile() {
        try (var own = TestSteward.start(Map.of())) {
            String run = own.api.start(own.hire(callsThenEchoes(sendEmail(to)), "send_email"), "Write");
            JsonNode card = own.api.awaitCard(run);
            own.api.post("/workspace/pause", null);
            own.api.decide(card, "approve").ok();
            eventually(() -> own.api
                    .get("/approvals/" + id(card) + "/status")
                    .path("waiting_on")
                    .asString("")
                    .contains("pause"));

            own.restart(Map.of("MAIL_FROM", "another@example.com"));
            own.api.post("/workspace/resume", null);

            assertThat(own.api.awaitEnd(run).path("output").asString()).contains("no longer the one that was approved");
            assertThat(own.mailbox.accepted()).isEmpty();
        }
    }
}
