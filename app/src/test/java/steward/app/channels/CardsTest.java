package steward.app.channels;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.id;
import static steward.app.Staff.sendEmail;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import steward.dispatch.Json;
import steward.testkit.mail.Mail;
import steward.testkit.mail.Mailbox;
import steward.testkit.models.Answer;
import steward.testkit.telegram.BotMessage;
import steward.testkit.telegram.Phone;

class CardsTest {
    @AutoClose
    private final Shop shop = new Shop();

    private final Phone phone = shop.owner;

    @Test
    void aCardShowsTheWholeMailAsTextAndThenItsOutcome() {
        String body = "Is 1 < 2 &amp; <b>bold</b>?\nSee https://example.com/offer";
        String run =
                shop.run(Answer.call("send_email", Map.of("to", "ada@example.com", "subject", "Q&A", "body", body)));

        BotMessage card = phone.awaitCard("ada@example.com");
        assertThat(card.text()).contains("From: shop@example.com", "Subject: Q&A", body, "Agent: agent_", "Expires ");
        assertThat(card.buttons()).startsWith("Approve", "Edit", "Reject");
        assertThat(card.linkPreviews()).isFalse();
        assertThat(shop.mailsTo("ada@example.com")).isZero();

        assertThat(phone.press(card, "Approve").join()).startsWith("Approved by");

        assertThat(phone.awaitMessage(body, "Approved by", "Sent."))
                .returns(card.id(), BotMessage::id)
                .returns(List.of(), BotMessage::buttons);
        assertThat(shop.outputOf(run)).contains("250 Queued");
        assertThat(shop.mailsTo("ada@example.com")).isOne();
    }

    @Test
    void nineThousandCharactersComeInOrderWithTheButtonsLast() {
        String body = IntStream.range(0, 4500)
                .mapToObj(i -> Character.toString(0x1F600 + i % 61) + Character.toString(0x4E00 + i))
                .collect(joining());
        shop.run(Answer.call("send_email", Map.of("to", "long@example.com", "subject", "Long", "body", body)));

        BotMessage last = phone.awaitCard("Expires");

        assertThat(phone.messages().stream()
                        .map(message -> message.text().replaceAll("\\p{ASCII}", ""))
                        .collect(joining()))
                .isEqualTo(body);
        assertThat(phone.messages())
                .filteredOn(message -> !message.buttons().isEmpty())
                .containsExactly(last);
        assertThat(phone.messages().getLast()).isEqualTo(last);
        phone.press(last, "Reject").join();
        assertThat(phone.awaitMessage("Rejected by").id()).isEqualTo(last.id());
    }

    @Test
    void theFirstPressWinsAndTheLoserIsToldTheRealOutcome() {
        String run = shop.run(sendEmail("race@example.com"));
        BotMessage card = phone.awaitCard("race@example.com");

        var rejection = phone.press(card, "Reject");
        var approval = phone.press(card, "Approve");

        assertThat(rejection.join()).startsWith("Rejected by");
        assertThat(approval.join()).startsWith("Too late. Rejected by");
        assertThat(shop.outputOf(run)).contains("rejected");
        assertThat(shop.mailsTo("race@example.com")).isZero();
    }

    @Test
    void twoPeopleApprovingAtOnceSendOneMailAndBothSeeIt() {
        Phone approver = shop.member("Approver", "send_email");
        Phone bystander = shop.member("Bystander");
        String run = shop.run(sendEmail("both@example.com"));
        BotMessage owners = phone.awaitCard("both@example.com");
        BotMessage approvers = approver.awaitCard("both@example.com");

        assertThat(approvers.buttons()).containsExactly("Approve", "Edit", "Reject");
        assertThat(bystander.press(owners, "Approve").join()).contains("may decide");
        assertThat(bystander.press(owners, "Always allow…").join()).contains("not yours");
        CompletableFuture.allOf(approver.press(approvers, "Approve"), phone.press(owners, "Approve"))
                .join();

        phone.awaitMessage("Approved by Approver. Sent.");
        approver.awaitMessage("Approved by Approver. Sent.");
        shop.outputOf(run);
        assertThat(shop.mailsTo("both@example.com")).isOne();
        assertThat(bystander.messages("both@example.com")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"prompt", "card", "nothing"})
    void anEditGoesToTheAgentAndTheNewCardNeedsItsOwnApproval(String replyingTo) {
        String to = replyingTo + "@example.com";
        String run = shop.runOf(shop.steward.hire(
                asked -> switch (asked.step()) {
                    case 0 -> sendEmail(to);
                    case 1 ->
                        Answer.call(
                                "send_email",
                                Map.of(
                                        "to",
                                        to,
                                        "subject",
                                        "Revised",
                                        "body",
                                        Json.MAPPER
                                                .readTree(asked.last().text())
                                                .path("note")
                                                .asString()));
                    default -> Answer.say("Done.");
                },
                "send_email"));
        BotMessage first = phone.awaitCard(to);

        phone.press(first, "Edit").join();
        BotMessage prompt = phone.awaitMessage("what to change");
        assertThat(prompt.asksForReply()).isTrue();
        switch (replyingTo) {
            case "prompt" -> phone.reply(prompt, "Offer Friday");
            case "card" -> phone.reply(first, "Offer Friday");
            default -> phone.say("Offer Friday");
        }

        BotMessage second = phone.awaitCard("Subject: Revised", "Offer Friday");
        assertThat(phone.awaitMessage("Sent back to be revised").id()).isEqualTo(first.id());
        assertThat(phone.press(first, "Approve").join()).startsWith("Too late");
        assertThat(shop.mailsTo(to)).isZero();
        phone.press(second, "Approve").join();
        shop.outputOf(run);
        assertThat(shop.steward.mailbox.acceptedFor(to)).extracting(Mail::body).containsExactly("Offer Friday");
    }

    @Test
    void looseTextGoesToTheChatAndLeavesTheCardValid() {
        shop.steward.staff.script("atlas", _ -> Answer.say("Chatting."));
        String run = shop.run(sendEmail("loose@example.com"));
        phone.awaitCard("loose@example.com");

        phone.say("make it shorter");

        phone.awaitMessage("Chatting.");
        assertThat(shop.api.awaitCard(run).path("status").asString()).isEqualTo("pending");
    }

    @Test
    void aQuestionIsAnsweredByAChoiceOrByAReply() {
        String chosen = shop.run(
                Answer.call("ask_user", Map.of("question", "Which day?", "choices", List.of("Monday", "Tuesday"))));
        phone.press(phone.awaitCard("Which day?"), "Tuesday").join();
        assertThat(shop.outputOf(chosen)).contains("Tuesday");

        String written = shop.run(Answer.call("ask_user", Map.of("question", "What price?")));
        phone.reply(phone.awaitCard("What price?"), "Forty dollars");
        assertThat(shop.outputOf(written)).contains("Forty dollars");
        phone.awaitMessage("What price?", "Answered by", "Forty dollars");

        String skipped = shop.run(Answer.call("ask_user", Map.of("question", "Which font?")));
        phone.press(phone.awaitCard("Which font?"), "Skip").join();
        assertThat(shop.outputOf(skipped)).contains("declined to answer");
    }

    @Test
    void anUnknownOutcomeAsksWhetherToSendAgain() {
        shop.steward.mailbox.failNext(Mailbox.Fault.RECORD_THEN_DROP);
        String run = shop.run(sendEmail("unsure@example.com"));
        phone.press(phone.awaitCard("unsure@example.com"), "Approve").join();

        phone.awaitMessage("Outcome unknown");
        BotMessage again = phone.awaitCard("Send again?", "unsure@example.com");
        assertThat(shop.mailsTo("unsure@example.com")).isOne();

        phone.press(again, "Send again").join();
        shop.outputOf(run);
        assertThat(shop.mailsTo("unsure@example.com")).isEqualTo(2);
    }

    @Test
    void aCardShowsAFailureAVoidingAndADecisionMadeElsewhere() {
        shop.steward.mailbox.failNext(Mailbox.Fault.NO_SUCH_USER);
        String failing = shop.run(sendEmail("nobody@example.com"));
        phone.awaitCard("nobody@example.com");
        shop.api.decide(shop.api.awaitCard(failing), "approve").ok();
        phone.awaitMessage("nobody@example.com", "It failed", "550");

        String cancelled = shop.run(sendEmail("cancelled@example.com"));
        BotMessage card = phone.awaitCard("cancelled@example.com");
        shop.api.post("/runs/" + cancelled + "/cancel", null);
        assertThat(phone.awaitMessage("cancelled@example.com", "Void").buttons())
                .isEmpty();
        assertThat(phone.press(card, "Approve").join()).startsWith("Too late. Void");
    }

    @Test
    void anIgnoredCardGetsOneReminderAndThenExpires() {
        String run = shop.run(sendEmail("slow@example.com"));
        phone.awaitCard("slow@example.com");
        shop.api.awaitItems("/deliveries?state=sent&about=" + id(shop.api.awaitCard(run)), 1);

        shop.age("update deliveries set sent_at = sent_at - interval '1 day'");
        phone.awaitMessage("Still waiting", "slow@example.com");
        shop.age("update deliveries set sent_at = sent_at - interval '1 day'");
        shop.age("update approvals set expires_at = now() where status = 'pending'");

        assertThat(phone.awaitMessage("slow@example.com", "Expired").buttons()).isEmpty();
        assertThat(phone.messages("Still waiting")).hasSize(1);
    }
}
