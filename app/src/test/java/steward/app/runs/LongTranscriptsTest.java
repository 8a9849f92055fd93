package steward.app.runs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.id;
import static steward.app.Staff.steps;
import static steward.app.Staff.task;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import steward.app.TestSteward;
import steward.dispatch.Json;
import steward.testkit.models.Answer;
import steward.testkit.models.Conversation;
import steward.testkit.models.Fault;
import tools.jackson.databind.JsonNode;

/** The stand-in refuses a prompt over its window, and any call without its result. */
class LongTranscriptsTest {
    private static TestSteward steward;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        Path registry = Files.writeString(folder.resolve("models.json"), "{\"openai/small\": {\"context\": 8000}}");
        steward = TestSteward.start(Map.of("MODEL_REGISTRY", registry.toString()));
        steward.staff.hire(steward.api, Map.of("id", "wordy", "prompt", "word ".repeat(1000)), _ -> Answer.say(""));
    }

    @AfterAll
    static void stop() {
        steward.close();
    }

    private static String hire(String model, Function<Conversation, Answer> script) {
        return steward.staff.hire(
                steward.api,
                Map.of("tools", List.of("get_agent", "find_agents"), "model", model, "max_steps", 100),
                script);
    }

    /** Only the first knows its real window; the second finds out by being refused. */
    @ParameterizedTest
    @ValueSource(strings = {"openai/small", "openai/stand-in"})
    void sixtyTurnsOfParallelCallsFitASmallWindow(String model) {
        steward.staff.model.window(8000);
        int refusedBefore = steward.staff.model.rejections().size();
        var turn = new AtomicInteger();
        String agent = hire(
                model,
                _ -> turn.incrementAndGet() > 60
                        ? Answer.say("Finished.")
                        : Answer.call("find_agents", Map.of("query", "turn " + turn))
                                .andCall("find_agents", Map.of("query", "more")));

        JsonNode run = steward.api.run(agent, "The original task");

        assertThat(run.path("output").asString()).as("%s", run).isEqualTo("Finished.");
        assertThat(steward.staff.requestsOf(agent).getLast().said())
                .satisfiesExactly(
                        task -> assertThat(task).isEqualTo("The original task"),
                        summary -> assertThat(summary).contains("A summary."));
        assertThat(steward.staff.model.rejections().stream().skip(refusedBefore))
                .allMatch(fault -> fault instanceof Fault.TooLong && !model.endsWith("small"));
    }

    @Test
    void aPasteFarOverTheWindowIsClippedAndCanBeReadOn() {
        steward.staff.model.window(8000);
        String paste =
                IntStream.range(0, 20_000).mapToObj(line -> "line " + line).collect(joining("\n"));
        String agent = hire(
                "openai/small",
                asked -> asked.step() == 0
                        ? Answer.call(
                                "read_more",
                                asked.task()
                                        .substring(
                                                asked.task().lastIndexOf('{'),
                                                asked.task().length() - 1))
                        : Answer.say(asked.last().text()));

        JsonNode run = steward.api.run(agent, paste);

        String shown = steward.staff.requestsOf(agent).getFirst().task();
        String more =
                Json.MAPPER.readTree(run.path("output").asString()).path("text").asString();
        assertThat(more).isNotEmpty();
        assertThat(paste).startsWith(shown.substring(0, shown.lastIndexOf("\n[Clipped")) + more);
    }

    @Test
    void aHundredLargeResultsInOneTurnFinishAndStayOutOfTemporal() {
        steward.staff.model.window(100_000);
        Answer hundred = Answer.call("get_agent", Map.of("id", "wordy"));
        for (int call = 1; call < 100; call++) {
            hundred = hundred.andCall("get_agent", Map.of("id", "wordy"));
        }
        String agent = hire("openai/stand-in", steps(hundred, Answer.say("Finished.")));

        JsonNode run = steward.api.run(agent, "secret-marker " + "long ".repeat(160_000));

        assertThat(run.path("output").asString()).as("%s", run).isEqualTo("Finished.");
        assertThat(steward.api.items("/runs/" + id(run) + "/steps?limit=500"))
                .filteredOn(step -> step.path("text").asString().length() > 5000)
                .hasSize(100);
        var history = steward.temporal().fetchHistory("run-" + id(run)).getHistory();
        assertThat(history.getSerializedSize()).isLessThan(5000);
        assertThat(history.toString()).doesNotContain("secret-marker", "word word");
    }
}
