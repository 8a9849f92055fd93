package steward.app.chat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.eventually;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import steward.app.Api;
import steward.app.Staff;
import steward.app.TestSteward;
import steward.features.chat.ChatId;
import steward.features.chat.Posts;
import steward.testkit.models.Answer;

/** What a run is told of the turns before it, so that it does nothing twice. */
class EarlierTurnsTest {
    private final TestSteward steward = TestSteward.shared();
    private final Staff staff = steward.staff;
    private final Api api = steward.newWorkspace();

    @Test
    void anOpenRequestIsSaidToBeInHandAndAStoppedOneToBeStopped() {
        String agent = staff.hire(
                api,
                asked -> asked.last().text().startsWith("Remind")
                        ? Answer.say("Never.").once(new CountDownLatch(1))
                        : Answer.say("Welcome."));
        Talk talk = Talk.with(api, agent);
        talk.begin("Remind me at 5");
        eventually(() -> staff.requestsOf(agent).size() == 1);

        talk.say("Thanks");
        assertThat(lastHeardBy(agent))
                .containsSubsequence("Remind me at 5", "Another run is still answering", "Thanks");
        talk.stop();
        talk.say("Hi");
        assertThat(lastHeardBy(agent))
                .containsSubsequence("Remind me at 5", "was stopped", "Thanks", "Hi")
                .doesNotContain("Another run");
    }

    @Test
    void regeneratingKeepsOtherResultsAndShowsWhatTheReplacedRunDid() {
        String agent = staff.hire(
                api,
                asked -> asked.results().isEmpty()
                        ? Answer.call("write_file", Map.of("name", "plan.md", "text", "Bake."))
                        : Answer.say("Saved."),
                "write_file");
        Talk talk = Talk.with(api, agent);
        var body = new HashMap<>(talk.body("m1", List.of(Talk.text("Save a plan"))));
        var chat = new ChatId(UUID.fromString(talk.post(body).toTheEnd().header("X-Thread-Id")));
        Sql.in(steward, api, _ -> steward.bean(Posts.class).post(chat, "key", "A reminder", null));

        body.put("trigger", "regenerate-message");
        talk.post(body).toTheEnd();
        talk.post(body).toTheEnd();

        assertThat(talk.history()).containsExactly("A reminder", "Save a plan", "Saved.");
        assertThat(api.items("/files")).hasSize(1);
        assertThat(lastHeardBy(agent)).containsOnlyOnce("do not do it twice").containsOnlyOnce("Save a plan");
    }

    @ParameterizedTest
    @ValueSource(strings = {"蜂蜜の値段", "शहद का दाम", "\"\\\n😀"})
    void largeTextsInAnyScriptLeaveRoomForWhatCameBefore(String words) {
        String large = words.repeat(8000);
        String agent = staff.hire(
                api,
                asked -> asked.last().text().equals("Save it")
                        ? Answer.call("write_file", Map.of("name", "copy.txt", "text", large))
                        : Answer.say("Noted."),
                "write_file");
        Talk talk = Talk.with(api, agent);
        talk.say("My name is Ada");
        talk.post(talk.body(
                        "m", List.of(Talk.text(large), Talk.file("prices.txt", "text/plain", large.getBytes(UTF_8)))))
                .toTheEnd();
        talk.say("Save it");

        talk.say("Who am I?");

        assertThat(lastHeardBy(agent)).contains("My name is Ada", "prices.txt");
        assertThat(staff.requestsOf(agent).getLast().results())
                .singleElement()
                .asString()
                .contains("copy.txt");
    }

    private String lastHeardBy(String agent) {
        return String.join("\n", staff.requestsOf(agent).getLast().said());
    }
}
