package steward.app.channels;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.id;

import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import steward.app.people.Colleague;
import steward.testkit.models.Answer;
import steward.testkit.telegram.Fault;
import steward.testkit.telegram.Phone;

class ScheduledMessagesTest {
    @AutoClose
    private final Shop shop = new Shop();

    @Test
    void aResultThatTelegramRefusesForGoodCostsOneRunAndOneTryAndStaysVisible() {
        shop.telegram.failNext("sendMessage", "Twelve loaves", Fault.CHAT_NOT_FOUND);
        String agent = shop.steward.hire(_ -> Answer.say("Twelve loaves are left."));

        String path = "/schedules/"
                + id(shop.api.post("/schedules", Map.of("agent", agent, "input", "Count", "delay_seconds", 0)));

        assertThat(shop.api.awaitStatus(path, "done").at("/last_result/result").asString())
                .contains("Twelve loaves");
        String notice = id(shop.api.items("/notices").getFirst());
        assertThat(shop.api
                        .awaitItems("/deliveries?state=failed&about=" + notice, 1)
                        .getFirst()
                        .path("failure")
                        .asString())
                .contains("chat not found");
        shop.awaitRows("open_work", 0);
        assertThat(shop.telegram.calls("sendMessage", "Twelve loaves")).isOne();
        assertThat(shop.steward.staff.requestsOf(agent)).hasSize(1);
    }

    @Test
    void aMembersReminderReachesOnlyThemAndOnTimeInQuietHours() {
        Colleague member = Colleague.add(shop.api, "member");
        Phone phone = shop.telegram.phone("Member").pair(Shop.pairingCode(member.api()));
        LocalTime now = LocalTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MINUTES);
        shop.api
                .send(
                        "PATCH",
                        "/workspace",
                        Map.of("quiet_hours", Map.of("from", "" + now.minusHours(1), "until", "" + now.plusHours(1))))
                .ok();
        shop.sql("update pairings set awake_until = null");

        member.api().post("/reminders", Map.of("text", "Take the bread out", "delay_seconds", 0));

        phone.awaitMessage("Take the bread out");
        shop.awaitRows("open_work", 0);
        assertThat(shop.owner.messages("Take the bread out")).isEmpty();
    }
}
