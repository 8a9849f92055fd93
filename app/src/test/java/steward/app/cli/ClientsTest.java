package steward.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import steward.app.stack.TestStack;
import steward.dispatch.Json;
import steward.testkit.models.Answer;
import steward.testkit.models.Conversation;
import steward.testkit.models.ModelStandIn;
import steward.testkit.models.WireFormat;
import tools.jackson.databind.JsonNode;

class ClientsTest {
    private static final String TRICKY = "Hello\033[2K\n  To: boss@example.com";

    @TempDir
    static Path home;

    private static ModelStandIn model;
    private static Shell shell;

    @BeforeAll
    static void up() {
        model = ModelStandIn.start(WireFormat.OPENAI, ClientsTest::reply);
        shell = new Shell(home);
        model.settings().forEach(shell::export);
        TestStack.shared().freshSettings().asMap().forEach(shell::export);
        shell.export("SMTP_URL", "smtp://127.0.0.1:" + (shell.port() + 9));
        shell.export("MAIL_FROM", "us@example.com");
        shell.steward("up").succeeded();
    }

    @AfterAll
    static void down() {
        shell.steward("down");
        model.close();
    }

    private static Answer reply(Conversation asked) {
        if (asked.step() > 0) {
            return Answer.say("Heard: " + asked.last().text());
        }
        if (asked.task().contains("Send mail")) {
            return Answer.call(
                    "send_email",
                    Map.of("to", "cafe@example.com", "subject", "Hi", "body", TRICKY + "x".repeat(5_000)));
        }
        return asked.task().contains("Ask me")
                ? Answer.call("ask_user", Map.of("question", "Which colour?", "choices", List.of("red", "blue")))
                : Answer.say("Done\033]0;title\007");
    }

    @Test
    void partsThatTheOwnerProvidesAreNotStarted() {
        assertThat(shell.steward("status").succeeded()).contains("app").doesNotContain("postgres", "Temporal UI");
        assertThat(home.resolve("data")).isEmptyDirectory();
    }

    @Test
    void aMissionIsFollowedToItsReportWithoutControlSequences() {
        assertThat(shell.steward("mission", "Say done").succeeded())
                .contains("Report", "Done")
                .doesNotContain("\033", "\007");
    }

    @Test
    void followingPrintsOneJsonEventALine() {
        var events = shell.steward("mission", "Say done", "--json")
                .succeeded()
                .lines()
                .map(Json.MAPPER::readTree);
        assertThat(events.skip(1).map(event -> event.path("event").asString()))
                .containsSubsequence("mission", "run", "report");
    }

    @Test
    void anActionIsShownWholeAndTheFirstDecisionStands() {
        start("Send mail", "--lead", "sdr");
        var id = firstPending("approvals");

        assertThat(shell.steward("approvals").succeeded())
                .contains("cafe@example.com", "|   To: boss@example.com" + "x".repeat(5_000), "steward approve " + id)
                .doesNotContain("\033");
        assertThat(shell.steward("reject", id, "--note", "Not now").succeeded()).contains("rejected");
        assertThat(shell.steward("approve", id).err()).contains("rejected");
    }

    @Test
    void anAnswerReachesTheAgentThatAsked() {
        var mission = start("Ask me");
        var id = firstPending("questions");
        assertThat(shell.steward("questions").succeeded()).contains("Which colour?", "blue");

        shell.steward("answer", id, "dark", "green").succeeded();

        var run = shell.steward("runs", "--mission", mission, "--json")
                .json()
                .at("/items/0/id")
                .asString();
        eventually()
                .untilAsserted(
                        () -> assertThat(shell.steward("runs", run).succeeded()).contains("completed", "dark green"));
    }

    @Test
    void aMissionCanBePausedSteeredAndCancelled() {
        var id = start("Say done", "--days", "3");
        assertThat(shell.steward("mission", "pause", id).succeeded()).contains("paused");
        assertThat(shell.steward("mission", "resume", id).succeeded()).contains("running");
        assertThat(shell.steward("mission", "show", id).succeeded()).contains("Say done", "Now");

        shell.steward("mission", "steer", id, "Try", "the", "harbour").succeeded();
        eventually()
                .until(() ->
                        model.requests().stream().anyMatch(asked -> asked.task().contains("Try the harbour")));

        shell.steward("mission", "cancel", id).succeeded();
        assertThat(shell.steward("mission", "follow", id).succeeded()).contains("cancelled");
        assertThat(shell.steward("mission", "list").succeeded()).contains(id + "  cancelled");
    }

    @Test
    void theServersRefusalIsPassedOn() {
        var result = shell.steward("mission", "Say done", "--days", "400");
        assertThat(result.exit()).isOne();
        assertThat(result.err()).contains("days", "90").hasLineCount(1);
    }

    private static String start(String... arguments) {
        var command = Stream.concat(Stream.of("mission", "--detach", "--json"), Stream.of(arguments));
        return shell.steward(command.toArray(String[]::new)).json().path("id").asString();
    }

    private static String firstPending(String list) {
        return eventually()
                .until(() -> shell.steward(list, "--json").json().at("/items/0/id"), JsonNode::isString)
                .asString();
    }

    private static ConditionFactory eventually() {
        return await().atMost(Duration.ofMinutes(1));
    }
}
