package steward.app.chat;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.redisson.api.RTopic;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.context.ConfigurableApplicationContext;
import steward.app.Api;
import steward.app.TestSteward;
import steward.app.server.Server;
import steward.app.stack.Ports;
import steward.dispatch.Caller;
import steward.dispatch.work.Nudges;
import steward.features.chat.Saying;
import steward.features.chat.Turn;
import steward.features.chat.Turns;
import steward.features.workspaces.Tokens;
import steward.testkit.models.Answer;
import steward.testkit.models.Conversation;

/** The roles api and worker as two servers, with a model of a small window. They share only the database, Temporal and Valkey. */
class ApartTest {
    private static TestSteward steward;
    private static ConfigurableApplicationContext worker;

    @BeforeAll
    static void start() {
        steward = TestSteward.start(Map.of("STEWARD_ROLE", "api"));
        worker = Server.start(
                steward.settings.with(Map.of(
                        "STEWARD_ROLE",
                        "worker",
                        "STEWARD_PORT",
                        "" + Ports.free().app())),
                _ -> {});
    }

    @AfterAll
    static void stop() {
        worker.close();
        steward.close();
    }

    @Test
    void wordsInFlightCrossFromTheWorkerAlsoToALateFollower() {
        steward.staff.model.window(100_000);
        Talk talk = Talk.with(
                steward.api, steward.hire(_ -> Answer.say("Not yet stored").delivered(Answer.Delivery.STALLS)));
        Talk.Heard first = talk.begin("Go").until("text-delta");
        Talk.Heard late = talk.resume().until("text-delta");

        steward.api.post("/chat/stop", Map.of("id", talk.id()));

        assertThat(Stream.of(first, late).map(heard -> heard.toTheEnd().text()))
                .allMatch(text -> text.length() > 5 && "Not yet stored".startsWith(text));
    }

    /** To the api, a lost Valkey is a subscription that hears nothing. */
    @Test
    void withoutValkeyTheAnswerComesWholeFromTheDatabase() {
        steward.staff.model.window(100_000);
        RTopic nudges = steward.bean(RedissonClient.class).getTopic("steward:nudges", StringCodec.INSTANCE);
        nudges.removeAllListeners();
        try {
            Talk talk = Talk.with(steward.api, steward.hire(_ -> Answer.say("All of it.")));

            assertThat(talk.say("Go").values("text-delta", "/delta")).containsExactly("All of it.");
        } finally {
            new DirectFieldAccessor(steward.bean(Nudges.class)).setPropertyValue("topic", null);
            Api.eventually(() -> nudges.countListeners() == 1);
        }
    }

    @Test
    void aPasteOfFiveTimesTheWindowLeavesTheChatWorking() {
        steward.staff.model.window(8000);
        String agent = steward.hire(asked -> Answer.say(asked.last().text().equals("hi") ? "Hello." : "That is long."));
        Talk talk = Talk.with(steward.api, agent);

        assertThat(talk.say("The paste. " + "word ".repeat(32_000)).text()).isEqualTo("That is long.");
        assertThat(talk.say("hi").text()).isEqualTo("Hello.");
        assertThat(steward.staff.requestsOf(agent).getLast().task())
                .startsWith("The paste.")
                .contains("read_chat");
    }

    @Test
    void aChatOfTwoHundredThousandTokensTakesAHundredCallsAndIsNotCopiedIntoTheRun() {
        steward.staff.model.window(100_000);
        steward.staff.hire(steward.api, Map.of("id", "wordy", "prompt", "word ".repeat(1000)), _ -> Answer.say(""));
        Answer hundred = Answer.call("read_chat", Map.of("number", 1));
        for (int call = 0; call < 100; call++) {
            hundred = hundred.andCall("get_agent", Map.of("id", "wordy"));
        }
        String agent = steward.hire(Scripts.eachTurn(hundred, Answer.say("Finished.")), "get_agent");
        List<Saying.Line> lines = IntStream.rangeClosed(1, 200)
                .mapToObj(n -> new Saying.Line(n % 2 == 1, "line-" + n + " " + "talk ".repeat(800)))
                .toList();
        Caller.Person owner = steward.bean(Tokens.class)
                .authenticate(steward.api.token(), "api")
                .orElseThrow();
        Turn turn =
                steward.bean(Turns.class).say(owner, new Saying("long", "m", "Go on", agent, List.of()).after(lines));

        assertThat(new Talk(steward.api, "long", Map.of()).resume().toTheEnd().text())
                .isEqualTo("Finished.");
        Conversation first = steward.staff.requestsOf(agent).getFirst();
        assertThat(first.body().toString())
                .contains("line-200 ", "are not shown")
                .doesNotContain("line-100 ");
        assertThat(steward.staff
                        .requestsOf(agent)
                        .getLast()
                        .results()
                        .getFirst()
                        .text())
                .contains("line-1 ");
        assertThat(steward.api.get("/runs/" + turn.runId()) + " "
                        + steward.api.get("/runs/" + turn.runId() + "/steps?limit=500"))
                .doesNotContain("line-200");
        assertThat(steward.api.items("/chats").toString()).doesNotContain("\"long\"");
    }
}
