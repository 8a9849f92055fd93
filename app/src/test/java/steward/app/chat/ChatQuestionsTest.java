package steward.app.chat;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.eventually;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import steward.app.Api;
import steward.app.Staff;
import steward.app.TestSteward;
import steward.app.people.Colleague;
import steward.testkit.models.Answer;
import steward.testkit.models.Recording;

class ChatQuestionsTest {
    private final TestSteward steward = TestSteward.shared();
    private final Staff staff = steward.staff;
    private final Api api = steward.newWorkspace();
    private final String asker = staff.hire(
            api,
            asked -> asked.results().isEmpty()
                    ? Answer.call("ask_user", Map.of("question", "Which clinic?"))
                    : Answer.say(asked.last().text()),
            "ask_user");

    @Test
    void aQuestionAndItsAnswerAreThePersonsAloneAndGoWithTheChat() {
        Api member = Colleague.add(api, "member").api();
        Talk talk = Talk.with(member, asker);
        String question =
                talk.say("Book it").values("data-question", "/data/id").getFirst();
        api.send("POST", "/questions/" + question + "/answer", Map.of("answer", "Mine"))
                .refused(403);
        talk.say("The one on Elm Street");

        assertThat(member.items("/questions").toString()).contains("Which clinic?", "Elm Street");
        for (Api other : List.of(api, Colleague.add(api, "member", "ask_user").api())) {
            assertThat(other.items("/questions")).isEmpty();
            other.send("GET", "/approvals/" + question, null).refused(404);
        }
        member.send("DELETE", "/chats/" + talk.id(), null).ok();
        assertThat(member.items("/questions") + " " + member.get("/approvals/" + question))
                .doesNotContain("clinic", "Elm");
    }

    @Test
    void aVoiceNoteAnswersAndLaterTurnsSeeItsWords() {
        Talk talk = Talk.with(api, asker);
        talk.say("Book it");

        assertThat(talk.send(Talk.file("note.ogg", "audio/ogg", Recording.of("The one on Elm Street")))
                        .text())
                .contains("Elm Street");
        assertThat(api.items("/runs?agent=" + asker)).hasSize(1);
        talk.say("Thanks");
        assertThat(staff.requestsOf(asker).getLast().said().toString()).containsOnlyOnce("Elm Street");
    }

    @Test
    void aMessageForAnotherAgentIsNoAnswer() {
        Talk talk = Talk.with(api, asker);
        talk.say("Book it");
        String other = staff.hire(api, _ -> Answer.say("A headline."));

        assertThat(new Talk(api, talk.id(), Map.of("agent", other))
                        .say("Write a headline")
                        .text())
                .isEqualTo("A headline.");
        assertThat(api.items("/questions?status=pending")).hasSize(1);
    }

    @Test
    void chatsThatWaitOrWereStoppedCanBeSearched() {
        Talk.with(api, asker).say("The beehives need paint");
        api.awaitItems("/chats?q=beehive", 1);
        Talk stopped = Talk.with(api, staff.hire(api, _ -> Answer.say("Never.").once(new CountDownLatch(1))));
        stopped.begin("When is the tax return due?");

        stopped.stop();

        eventually(() -> api.items("/chats?q=tax").toString().contains(stopped.id()));
    }
}
