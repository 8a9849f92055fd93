package steward.app.channels;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import steward.domain.people.QuietHours;
import steward.testkit.models.Answer;

class NightHeartbeatTest {
    @AutoClose
    private final Shop shop = new Shop();

    @Test
    void anUrgentItemWaitsOutQuietHoursAndThenReachesThePhoneOnce() {
        shop.steward.staff.script("heartbeat", _ -> Answer.say("1 urgent: nobody is on it"));
        shop.api.post("/goals", Map.of("title", "Renew the lease", "target_date", "2020-01-01"));
        quietUntil(LocalTime.now(ZoneOffset.UTC).plusHours(2));

        shop.api.post("/heartbeats?wait=60", null);
        shop.awaitRows("holds", 1);
        assertThat(shop.owner.messages("Renew the lease")).isEmpty();

        quietUntil(LocalTime.now(ZoneOffset.UTC).minusHours(1));
        shop.owner.awaitMessage("Renew the lease");
        assertThat(shop.api.post("/heartbeats?wait=60", null).path("status").asString())
                .isEqualTo("unchanged");
        assertThat(shop.owner.messages("Renew the lease")).hasSize(1);
    }

    private void quietUntil(LocalTime end) {
        shop.api
                .send(
                        "PATCH",
                        "/workspace",
                        Map.of(
                                "quiet_hours",
                                new QuietHours(LocalTime.now(ZoneOffset.UTC).minusHours(2), end)))
                .ok();
    }
}
