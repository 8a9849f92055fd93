package steward.app.channels;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.eventually;
import static steward.app.Staff.callsThenEchoes;
import static steward.app.Staff.email;
import static steward.app.Staff.sendEmail;

import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import steward.domain.people.QuietHours;
import steward.testkit.models.Answer;
import steward.testkit.telegram.BotMessage;
import steward.testkit.telegram.Phone;

/** Batches, standing rules, one-tap offers and quiet hours. */
class FewerCardsTest {
    @AutoClose
    private final Shop shop = new Shop();

    private final Phone phone = shop.owner;

    @Test
    void aBatchDecidesOnlyWhatWasListedAndStillOpen() {
        String agent = shop.steward.hire(
                asked -> asked.step() == 0
                        ? sendEmail(asked.task().replaceAll("(?s).*?(\\w+@batch.test).*", "$1"))
                        : Answer.say("Done."),
                "send_email");
        var runs = new ArrayList<String>();
        for (String to : List.of("a@batch.test", "b@batch.test", "c@batch.test")) {
            runs.add(shop.runOf(agent, to));
            phone.awaitCard(to);
        }
        shop.run(sendEmail("unrelated@batch.test"));
        phone.awaitCard("unrelated@batch.test");

        phone.press(phone.awaitCard("c@batch.test"), "Decide together…").join();
        BotMessage list = phone.awaitCard("3 waiting", "a@batch.test", "b@batch.test", "c@batch.test");
        shop.api.decide(shop.api.awaitCard(runs.get(1)), "reject").ok();
        String later = shop.runOf(agent, "later@batch.test");
        phone.awaitCard("later@batch.test");

        assertThat(shop.member("Other", "send_email")
                        .press(list, "Approve all 3")
                        .join())
                .contains("new one");
        assertThat(phone.press(list, "Approve all 3").join()).startsWith("Approved 2 of 3.");

        runs.forEach(shop::outputOf);
        assertThat(Stream.of("a", "b", "c", "later", "unrelated").map(name -> shop.mailsTo(name + "@batch.test")))
                .containsExactly(1, 0, 1, 0, 0);
        shop.api.awaitCard(later);
        assertThat(phone.awaitMessage("3 waiting", "Approved 2 of 3").buttons()).isEmpty();
    }

    @Test
    void alwaysAllowShowsItsBoundsAndThenCoversOnlyThem() {
        int rules = shop.api.items("/standing-rules").size();
        shop.run(sendEmail("one@client.test"), sendEmail("two@client.test"), sendEmail("three@notclient.test"));

        phone.press(phone.awaitCard("one@client.test"), "Always allow…").join();
        BotMessage bounds =
                phone.awaitCard("Always allow this?", "send_email", "Agent: agent_", "10 a day, for 30 days");
        assertThat(shop.api.items("/standing-rules")).hasSize(rules);
        assertThat(phone.press(bounds, "Allow to anyone @client.test").join()).startsWith("Done");
        assertThat(phone.press(bounds, "Allow to anyone @client.test").join()).startsWith("Already done");

        phone.awaitCard("three@notclient.test");
        assertThat(Stream.of("one@client.test", "two@client.test", "three@notclient.test")
                        .map(shop::mailsTo))
                .containsExactly(1, 1, 0);
        assertThat(phone.messages("two@client.test")).isEmpty();
        assertThat(shop.api.items("/standing-rules")).hasSize(rules + 1);
    }

    @Test
    void aMissionOffersItsRuleToOwnersAndItsCardsNameIt() {
        Phone member = shop.member("Member", "send_email");
        String lead = shop.steward.hire(
                callsThenEchoes(sendEmail("first@mission.test"), sendEmail("second@mission.test")), "send_email");
        shop.mission(Map.of("goal", "Book five demos", "lead", lead));
        BotMessage card = phone.awaitCard("first@mission.test", "Mission: Book five demos");
        BotMessage started = phone.awaitCard("Mission started");
        String offer = started.buttons().getFirst();

        assertThat(member.press(started, offer).join()).contains("Ask an owner");
        assertThat(phone.press(started, offer).join()).startsWith("Done");
        phone.press(card, "Approve").join();

        eventually(() -> shop.mailsTo("second@mission.test") == 1);
        assertThat(member.messages("Mission started")).isEmpty();
    }

    @Test
    void oneTapRaisesASpentBudgetAndTheMissionGoesOn() {
        String lead = shop.steward.hire(callsThenEchoes(sendEmail("raised@mission.test")), "send_email");
        shop.mission(Map.of("goal", "Be frugal", "lead", lead, "budget", Map.of("tokens", 10)));
        BotMessage spent = phone.awaitCard("budget is spent", "Mission: Be frugal");

        phone.press(spent, spent.buttons().getFirst()).join();

        phone.awaitCard("raised@mission.test");
        assertThat(phone.awaitMessage("budget is spent", "Done: Raise to").buttons())
                .isEmpty();
    }

    @Test
    void quietHoursHoldEverythingForOneDigestThatAloneRings() {
        int before = phone.messages().size();
        quietFor(Duration.ofHours(2));
        shop.run(sendEmail("night1@example.com").andCall("send_email", email("night2@example.com")));
        String settled = shop.run(sendEmail("settled@example.com"));
        shop.notice("Night report", "All is well.");
        shop.awaitRows("holds", 4);
        shop.api.decide(shop.api.awaitCard(settled), "reject").ok();
        shop.awaitRows("holds", 3);
        assertThat(phone.messages()).hasSize(before);

        quietFor(Duration.ofSeconds(2));

        eventually(() -> phone.messages().size() == before + 4);
        List<BotMessage> morning = phone.messages().subList(before, before + 4);
        assertThat(morning).extracting(BotMessage::silent).containsExactly(false, true, true, true);
        assertThat(morning.getFirst().text())
                .contains("Held during quiet hours: 3", "night1@", "night2@", "Night report");
        phone.awaitMessage("All is well.");
        shop.awaitRows("deliveries where state = 'sending'", 0);
        phone.press(morning.getFirst(), "Review what is waiting").join();
        phone.press(phone.awaitCard("2 waiting"), "Reject all 2").join();
        shop.api.awaitItems("/approvals?status=pending", 0);
    }

    @Test
    void someoneAwakeAtNightCanAskForTheirCardsButNotBatchThemUnseen() {
        quietFor(Duration.ofHours(2));
        shop.run(sendEmail("owl1@example.com").andCall("send_email", email("owl2@example.com")));
        shop.awaitRows("holds", 2);

        phone.say("/approvals");

        phone.awaitMessage("now on their way: 2");
        phone.awaitCard("owl1@example.com");
        phone.awaitCard("owl2@example.com");
        assertThat(phone.messages("2 waiting")).isEmpty();
        assertThat(phone.messages("Held during")).isEmpty();
    }

    private void quietFor(Duration time) {
        LocalTime now = LocalTime.now(ZoneOffset.UTC);
        shop.api
                .send("PATCH", "/workspace", Map.of("quiet_hours", new QuietHours(now.minusHours(1), now.plus(time))))
                .ok();
    }
}
