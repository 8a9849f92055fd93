package steward.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MistakesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "STEWARD_PORT,eighty",
        "STEWARD_PORT,80",
        "AGENT_MODEL,gpt",
        "STEWARD_DATABASE_URL,mysql://db",
        "STEWARD_ROLE,boss",
        "STEWARD_SECRET_KEY,short"
    })
    void aBadSettingIsNamedAndNothingIsCreated(String name, String value) {
        var shell = new Shell(folder.resolve("home"));
        shell.export(name, value);
        var result = shell.steward("up");
        assertThat(result.exit()).isOne();
        assertThat(result.err()).startsWith(name).hasLineCount(1);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aBusyPortIsNamedAndNothingIsCreated() throws Exception {
        var shell = new Shell(folder.resolve("home"));
        try (var _ = new ServerSocket(shell.port(), 1, InetAddress.getLoopbackAddress())) {
            assertThat(shell.steward("up").err()).contains("Port " + shell.port(), "STEWARD_PORT");
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aMistypedSubcommandStartsNoMission() {
        var result = new Shell(folder).steward("mission", "lsit");
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains("Give the goal as a sentence");
    }

    @Test
    void aClientWithoutAServerSaysHowToStartOne() {
        var shell = new Shell(folder);
        assertThat(shell.steward("runs").err()).contains("STEWARD_TOKEN", "steward up");
        shell.export("STEWARD_TOKEN", "any");
        assertThat(shell.steward("runs").err()).contains("Nothing answers", "steward up");
    }

    @Test
    void aBrokenSettingsFileDoesNotPreventStopping() throws Exception {
        Files.writeString(folder.resolve(".env"), "not a setting");
        var result = new Shell(folder).steward("down");
        assertThat(result.exit()).isZero();
        assertThat(result.err()).contains("Line 1");
    }
}
