package steward.app.chat;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.eventually;
import static steward.app.Api.id;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import steward.app.Api;
import steward.app.Staff;
import steward.app.TestSteward;
import steward.app.people.Colleague;
import steward.dispatch.Caller;
import steward.features.chat.Posts;
import steward.features.chat.Saying;
import steward.features.chat.Turn;
import steward.features.chat.Turns;
import steward.features.retention.Sweep;
import steward.features.workspaces.Tokens;
import steward.testkit.models.Answer;
import steward.testkit.models.Conversation;
import tools.jackson.databind.JsonNode;

class StoredChatsTest {
    private final TestSteward steward = TestSteward.shared();
    private final Staff staff = steward.staff;
    private final Api api = steward.newWorkspace();
    private final String agent = staff.hire(api, _ -> Answer.say("Noted."));

    private String lastPrompt() {
        return staff.requestsOf(agent).getLast().said().toString();
    }

    @Test
    void aChatIsTitledOnceAtTheWorkspacesCostAndARenameStands() {
        staff.script("titler", _ -> Answer.say("\"Spring\nprices.\""));
        Talk talk = Talk.with(api, agent);
        talk.say("What should the spring prices be?");

        eventually(() -> api.get("/chats/" + talk.id()).path("title").asString().equals("Spring prices"));
        api.send("PATCH", "/chats/" + talk.id(), Map.of("title", "Mine")).ok();
        talk.say("And in summer?");

        eventually(() -> api.items("/chats?q=summer").size() == 1);
        assertThat(api.get("/chats/" + talk.id()).path("title").asString()).isEqualTo("Mine");
        assertThat(api.items("/runs?agent=titler"))
                .singleElement()
                .matches(run -> run.at("/usage/total_tokens").asInt() > 0);
    }

    @Test
    void chatsAreListedByLastUseAndFoundByTheirWordsUntilDeleted() {
        Talk bees = Talk.with(api, agent);
        Talk taxes = Talk.with(api, agent);
        bees.say("The beehives need paint");
        taxes.say("When is the tax return due?");
        bees.say("Yellow, I think");

        JsonNode first = api.get("/chats?limit=1");
        assertThat(first.at("/items/0/key").asString()).isEqualTo(bees.id());
        assertThat(api.items("/chats?cursor=" + first.path("next_cursor").asString()))
                .extracting(chat -> chat.path("key").asString())
                .containsExactly(taxes.id());
        assertThat(eventually(() -> api.items("/chats?q=beehive"), found -> !found.isEmpty())
                        .getFirst()
                        .path("excerpt")
                        .asString())
                .contains("beehives");
        JsonNode latest = api.get("/chats/" + bees.id() + "/messages?limit=3");
        assertThat(latest.findValuesAsString("text")).containsExactly("Noted.", "Yellow, I think", "Noted.");
        assertThat(api.get("/chats/" + bees.id() + "/messages?cursor="
                                + latest.path("next_cursor").asString())
                        .findValuesAsString("text"))
                .containsExactly("The beehives need paint");

        api.send("DELETE", "/chats/" + bees.id(), null).ok();

        assertThat(api.items("/chats?q=beehive").toString()).doesNotContain(bees.id());
        assertThat(api.items("/chats")).hasSize(1);
        assertThat(api.items("/runs?agent=" + agent).toString())
                .contains("tax return")
                .doesNotContain("beehives");
    }

    @Test
    void nobodyElseReachesAChatOrItsRunsNotEvenAnOwner() {
        Api member = Colleague.add(api, "member").api();
        Talk secret = Talk.with(member, agent);
        Talk.Heard heard = secret.say("I am thinking of resigning");
        eventually(() -> member.items("/chats?q=resigning").size() == 1);
        String thread = heard.header("X-Thread-Id");
        String run = heard.header("X-Run-Id");

        Stream.of(
                        "/chats/" + thread,
                        "/chats/" + thread + "/messages",
                        "/chats/" + thread + "/context",
                        "/runs/" + run,
                        "/runs/" + run + "/steps")
                .forEach(path -> api.send("GET", path, null).refused(404));
        api.send("POST", "/chat/stop", Map.of("id", thread)).refused(404);
        api.send("PATCH", "/chats/" + thread, Map.of("title", "Mine")).refused(404);
        api.send("DELETE", "/chats/" + thread, null).refused(404);
        assertThat(Stream.of("/chats", "/chats?q=resigning", "/runs").flatMap(path -> api.items(path).stream()))
                .isEmpty();
        new Talk(api, thread, secret.fields()).say("What was said here?");
        assertThat(lastPrompt()).doesNotContain("resigning");
        assertThat(secret.history()).hasSize(2);
    }

    @Test
    void aNewChatSeesThePersonsLastTwoMessages() {
        Talk earlier = Talk.with(api, agent);
        Stream.of("One apple", "Two pears", "Three plums").forEach(earlier::say);

        Talk.with(api, agent).say("Where were we?");

        assertThat(lastPrompt()).contains("from other chats:\n- \"Two pears\"\n- \"Three plums\"");
    }

    @Test
    void anAttachedRecordStaysAttachedAndIsReadAsItNowStands() {
        String note = id(api.post("/notes", Map.of("title", "Spring offer", "body", "Ten percent off")));
        var records = Map.of("records", List.of(Map.of("kind", "note", "id", note)));
        Talk talk = Talk.with(api, agent);
        new Talk(api, talk.id(), Map.of("agent", agent, "records", records.get("records"))).say("Look at this");
        api.send("PATCH", "/notes/" + note, Map.of("body", "Twelve percent off"))
                .ok();
        staff.script(agent, Scripts.echoing(Answer.call("get_conversation_context", Map.of())));

        assertThat(talk.say("And now?").text()).contains("Twelve percent off");
        assertThat(lastPrompt()).contains("note " + note + ": \"Spring offer\"");
        assertThat(api.post("/chats/" + talk.id() + "/records/detach", records).path("records"))
                .isEmpty();
    }

    @Test
    void aChatWhoseClientKeepsTheHistoryTakesNoPostsAndIsSweptWhileOthersStay() {
        Caller.Person owner =
                steward.bean(Tokens.class).authenticate(api.token(), "api").orElseThrow();
        Turn passing = steward.bean(Turns.class)
                .say(owner, new Saying("passing", "m", "Hi", agent, List.of()).after(List.of()));
        api.awaitEnd(passing.runId().toString());
        Talk kept = Talk.with(api, agent);
        kept.say("Hi");
        boolean posted = Sql.in(
                steward, api, _ -> steward.bean(Posts.class).post(passing.chat().id(), "key", "A result", null));
        Sql.update(steward, api, "update chats set updated_at = now() - interval '3 days'");

        steward.bean(Sweep.class).run(_ -> {});

        assertThat(posted).isFalse();
        api.send("GET", "/chats/passing", null).refused(404);
        assertThat(kept.history()).hasSize(2);
    }

    @Test
    void aGuestChatsWithinTheirQuotaAndIsOfferedNothingOfTheBusiness() {
        Api guest = Colleague.guestOf(api).api();
        staff.script("atlas", _ -> Answer.say("Welcome."));
        Talk talk = Talk.atTheFrontDoor(guest);
        talk.say("Hello");

        assertThat(talk.say("Who works here?").text()).isEqualTo("Welcome.");
        Conversation asked = staff.requestsOf("atlas").getLast();
        assertThat(asked.tools())
                .contains("read_chat")
                .doesNotContain("hand_over", "propose_mission", "get_conversation_context");
        assertThat(asked.said()).containsExactly("Hello", "Who works here?");
        assertThat(guest.items("/chats")).hasSize(1);
        Sql.update(steward, api, "update guest_quotas set runs = 20");
        guest.send("POST", "/chat", talk.body("more", List.of(Talk.text("More"))))
                .refused(429);
    }
}
