package steward.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.eventually;
import static steward.app.Staff.callsThenEchoes;
import static steward.app.Staff.sendEmail;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import steward.app.Api;
import steward.app.Staff;
import steward.app.TestSteward;
import steward.testkit.models.Answer;
import steward.testkit.models.Conversation;
import steward.testkit.models.Image;
import tools.jackson.databind.JsonNode;

class AskTest {
    private final TestSteward steward = TestSteward.shared();
    private final Api api = steward.newWorkspace();
    private Shell shell;

    @TempDir
    Path home;

    @BeforeEach
    void pointAtTheServer() {
        shell = new Shell(home);
        shell.export("STEWARD_PORT", "" + api.port());
        shell.export("STEWARD_TOKEN", api.token());
    }

    @Test
    void standardOutputHoldsOnlyTheReplyWithItsEscapesSpelledOut() {
        String agent = hire(_ -> Answer.say("Clean\033[2J\rslate \u202E😀"));

        assertThat(shell.steward("ask", "--agent", agent, "Say", "something").succeeded())
                .isEqualTo("Clean\\u001b[2J\\u000dslate \\u202e😀\n");
        assertThat(lastHeard(agent)).contains("Say something");
    }

    @Test
    void aChatGoesOnByNameOrAsTheLatest() {
        String agent = hire(asked -> Answer.say("Earlier replies: " + asked.step()));

        JsonNode first = shell.steward("ask", "-a", agent, "--json", "One").json();

        assertThat(first.path("status").asString()).isEqualTo("completed");
        assertThat(first.path("text").asString()).isEqualTo("Earlier replies: 0");
        assertThat(shell.steward(
                                "ask", "-a", agent, "--chat", first.path("chat").asString(), "Two")
                        .succeeded())
                .contains("replies: 1");
        assertThat(shell.steward("ask", "-a", agent, "-c", "Three").succeeded()).contains("replies: 2");
        assertThat(shell.steward("ask", "-a", agent, "Four").succeeded()).contains("replies: 0");
    }

    @Test
    void textComesFromStandardInput() {
        String agent = hire(_ -> Answer.say("Done."));

        shell.typing("\uFEFFPiped words", "ask", "-a", agent).succeeded();
        assertThat(steward.staff.requestsOf(agent).getLast().said()).contains("Piped words");
        shell.typing("the notes", "ask", "-a", agent, "Summarise:", "-").succeeded();
        assertThat(lastHeard(agent)).containsSubsequence("Summarise:", "the notes");
    }

    @Test
    void attachedFilesReachTheModelAndAreStillThereForTheNextMessage() throws IOException {
        String agent = hire(_ -> Answer.say("Seen."));
        Path page = Files.writeString(
                home.resolve("menu.html"), "<html><body><script>hidden()</script><p>Rye costs four</p></body></html>");
        Path photo = Files.write(home.resolve("shop.png"), Image.noise("png", 2400, 2400));
        assertThat(Files.size(photo)).isGreaterThan(16 << 20);

        shell.steward("ask", "-a", agent, "-f", page.toString(), "-f", photo.toString(), "Look")
                .succeeded();
        shell.steward("ask", "-a", agent, "-c", "And again").succeeded();

        assertThat(steward.staff.requestsOf(agent)).hasSize(2).allSatisfy(asked -> {
            assertThat(String.join("\n", asked.said()))
                    .contains("Rye costs four")
                    .doesNotContain("hidden()");
            assertThat(asked.images()).hasSize(1);
        });
    }

    @Test
    void anApprovalIsShownWholeWithWhatToDoAndItsOutcomeCanBeFollowed() {
        shell.export("STEWARD_TOKEN", steward.api.token());
        String agent =
                steward.hire(Staff.steps(sendEmail("terminal@example.com"), Answer.say("It is sent.")), "send_email");

        Shell.Result waiting = shell.steward("ask", "-a", agent, "--chat", agent, "Mail them");

        String card = Api.id(steward.api.awaitCard(
                Api.id(steward.api.items("/runs?agent=" + agent).getFirst())));
        assertThat(waiting.succeeded())
                .contains("terminal@example.com", "Would a call on Tuesday", "steward approve " + card);
        assertThat(waiting.err()).contains("steward ask --chat " + agent + " --follow");
        shell.steward("approve", card).succeeded();
        assertThat(shell.steward("ask", "--chat", agent, "--follow").succeeded())
                .isEqualTo("It is sent.\n");
    }

    @Test
    void aQuestionIsShownAndTheNextMessageAnswersIt() {
        String agent = steward.staff.hire(
                api, callsThenEchoes(Answer.call("ask_user", Map.of("question", "Which colour?"))), "ask_user");

        assertThat(shell.steward("ask", "-a", agent, "Paint it").succeeded())
                .contains("Which colour?", "steward answer");
        assertThat(shell.steward("ask", "-c", "Teal").succeeded()).contains("Teal");
    }

    @Test
    void aStoppedOrFailedReplyEndsWithAnError() {
        String slow = hire(_ -> Answer.say("Never.").once(new CountDownLatch(1)));
        var asking = CompletableFuture.supplyAsync(
                () -> shell.steward("ask", "-a", slow, "Think"), Thread::startVirtualThread);
        eventually(() -> !steward.staff.requestsOf(slow).isEmpty());

        assertThat(shell.steward("ask", "--stop").succeeded()).contains("Stopped.");

        assertThat(asking.join().exit()).isOne();
        Shell.Result failed =
                shell.steward("ask", "-a", hire(_ -> Answer.say("No.").stopping(Answer.Stop.DECLINED)), "Hi");
        assertThat(failed.exit()).isOne();
        assertThat(failed.err()).contains("declined");
    }

    @Test
    void aFileThatWasWrittenIsNamedAndCanBeSavedButNotOverAnother() throws IOException {
        String agent = steward.staff.hire(
                api,
                Staff.steps(Answer.call("write_file", Map.of("name", "plan.md", "text", "Bake.")), Answer.say("Done.")),
                "write_file");
        Path saved = home.resolve("saved.md");

        String notes = shell.steward("ask", "-a", agent, "Plan").err();

        String file = Api.id(shell.steward("files", "--json").json().at("/items/0"));
        assertThat(notes).contains("steward files " + file, "plan.md");
        shell.steward("files", file, "-o", saved.toString()).succeeded();
        assertThat(Files.readString(saved)).isEqualTo("Bake.");
        assertThat(shell.steward("files", file, "-o", saved.toString()).err()).contains("exists already");
    }

    @Test
    void mistakesAreNamedAndStartNothing() {
        assertThat(shell.steward("ask").err()).contains("Give a message");
        assertThat(shell.steward("ask", "-c", "Hi").err()).contains("no chat yet");
        assertThat(shell.steward("ask", "-f", "missing.pdf", "Hi").err()).contains("'missing.pdf' is not a file");
        assertThat(shell.steward("ask", "-a", "nobody", "Hi").err()).contains("no agent 'nobody'");
        assertThat(api.items("/runs")).isEmpty();
    }

    private String hire(Function<Conversation, Answer> script) {
        return steward.staff.hire(api, script);
    }

    private String lastHeard(String agent) {
        return String.join("\n", steward.staff.requestsOf(agent).getLast().said());
    }
}
