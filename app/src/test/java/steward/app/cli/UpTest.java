package steward.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import steward.app.stack.Home;
import steward.app.stack.Part;
import steward.app.stack.Secret;

/** One journey, as each start of the server takes seconds. */
class UpTest {
    @TempDir
    Path home;

    private Shell shell;

    @BeforeEach
    void openShell() {
        shell = new Shell(home);
    }

    @AfterEach
    void down() {
        shell.steward("down");
    }

    @Test
    void upStartsRepairsAndRestartsOnlyWhatItMust() throws Exception {
        var first = shell.steward("up").succeeded();
        var token = Secret.STEWARD_TOKEN.find(new Home(home)).orElseThrow();
        assertThat(first).contains(token, "Console", "Temporal UI");
        var pids = pids();

        shell.export("SHLVL", "2");
        assertThat(shell.steward("up").succeeded()).doesNotContain(token);
        assertThat(pids()).isEqualTo(pids);

        Files.writeString(
                home.resolve(".env"), "MAIL_FROM=us@example.com\nSMTP_URL=smtp://127.0.0.1:" + (shell.port() + 9));
        shell.steward("up").succeeded();
        assertThat(pids().subList(0, 3)).isEqualTo(pids.subList(0, 3));
        assertThat(pids().getLast()).isNotEqualTo(pids.getLast());

        Stream.of(Part.POSTGRES, Part.TEMPORAL, Part.VALKEY)
                .forEach(part -> shell.daemon(part).kill());
        assertThat(shell.steward("status").exit()).isOne();
        shell.steward("up").succeeded();
        assertThat(shell.steward("runs").succeeded()).contains("No runs");

        theForegroundRestartsADeadPartUntilDown();
    }

    private void theForegroundRestartsADeadPartUntilDown() {
        var foreground = CompletableFuture.supplyAsync(() -> shell.steward("up", "--foreground"));
        var patiently = await().atMost(Duration.ofMinutes(2));
        patiently.until(() -> Files.exists(home.resolve("run/watch")));

        shell.daemon(Part.VALKEY).kill();
        patiently.until(() -> shell.steward("status").exit() == 0
                && shell.daemon(Part.VALKEY).pid().isPresent());

        shell.steward("down").succeeded();
        patiently.until(foreground::isDone);
        assertThat(foreground.join().succeeded()).contains("valkey has died");
        assertThat(Part.values()).allMatch(part -> shell.daemon(part).pid().isEmpty());
    }

    private List<Long> pids() {
        return Stream.of(Part.values())
                .map(part -> shell.daemon(part).pid().orElseThrow())
                .toList();
    }
}
