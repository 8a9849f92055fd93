package steward.app.channels;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Staff.sendEmail;
import static steward.app.channels.Shop.pairingCode;

import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import steward.testkit.telegram.BotMessage;
import steward.testkit.telegram.Phone;
import steward.testkit.telegram.TelegramStandIn;
import tools.jackson.databind.JsonNode;

class PairingTest {
    @AutoClose
    private final Shop shop = new Shop();

    @Test
    void aNewPhoneGetsThePendingCardsAndTheOldOneIsNoLongerObeyed() {
        String run = shop.run(sendEmail("moved@example.com"));
        BotMessage old = shop.owner.awaitCard("moved@example.com");
        JsonNode invitation = shop.api.post("/telegram/pairing", null);
        String code = invitation.path("code").asString();
        assertThat(invitation.path("link").asString())
                .isEqualTo("https://t.me/" + TelegramStandIn.BOT_NAME + "?start=" + code);
        assertThat(code).matches("[\\w-]{22,64}");

        Phone replacement = shop.telegram.phone("Replacement").pair(code);

        assertThat(shop.owner.press(old, "Approve").join()).contains("not paired");
        replacement.press(replacement.awaitCard("moved@example.com"), "Reject").join();
        assertThat(shop.outputOf(run)).contains("rejected");
    }

    @ParameterizedTest
    @ValueSource(strings = {"wrong", "used", "expired"})
    void aBadCodePairsNobody(String fault) {
        String code = pairingCode(shop.api);
        switch (fault) {
            case "used" -> shop.telegram.phone("First").pair(code);
            case "expired" -> shop.sql("update pairing_codes set expires_at = now()");
            default -> code = "x" + code;
        }
        Phone stranger = shop.telegram.phone("Stranger");

        stranger.say("/start " + code);
        stranger.say("/pause");

        stranger.awaitMessage("That code is wrong");
        stranger.awaitMessage("not paired");
        assertThat(shop.api.get("/workspace").path("paused").asBoolean()).isFalse();
    }

    @Test
    void anotherWorkspacesCodeDoesNotTakeOverAPairedChatNorReachOurCards() {
        String code = pairingCode(shop.steward.newWorkspace());
        shop.owner.say("/start " + code);
        shop.owner.awaitMessage("already paired");

        Phone neighbour = shop.telegram.phone("Neighbour").pair(code);
        String run = shop.run(sendEmail("ours@example.com"));

        assertThat(neighbour
                        .press(shop.owner.awaitCard("ours@example.com"), "Approve")
                        .join())
                .contains("There is no approval");
        neighbour.say("/approvals");
        neighbour.awaitMessage("Nothing is waiting");
        shop.api.awaitCard(run);
    }

    @Test
    void unpairingAndRemovalEndAChatsSay() {
        Phone leaver = shop.member("Leaver");
        shop.sql("update people set removed_at = now() where name = 'Leaver'");
        shop.api.send("DELETE", "/telegram/pairing", null).ok();

        for (Phone phone : List.of(leaver, shop.owner)) {
            phone.say("/pause");
            phone.awaitMessage("not paired");
        }
        leaver.say("/start " + pairingCode(shop.api));
        leaver.awaitMessage("You are paired", "as Owner");
        leaver.say("/unpair");
        leaver.awaitMessage("no longer paired");
        shop.awaitRows("pairings", 0);
    }

    @Test
    void pauseHoldsAnApprovedMailUntilResume() {
        String run = shop.run(sendEmail("paused@example.com"));
        BotMessage card = shop.owner.awaitCard("paused@example.com");

        shop.owner.say("/pause@" + TelegramStandIn.BOT_NAME);
        shop.owner.press(card, "Approve").join();
        shop.owner.awaitMessage("paused@example.com", "Waiting to go");
        assertThat(shop.mailsTo("paused@example.com")).isZero();

        shop.owner.say("/resume");
        shop.outputOf(run);
        assertThat(shop.mailsTo("paused@example.com")).isOne();
    }
}
