package steward.app.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import steward.app.cli.Shell;

/** The approving path is played by {@code ./steward test}, on the packaged jar. */
class DemoTest {
    @Test
    void aRejectedEmailIsNeverSentAndTheOwnersOwnSettingsAreLeftAlone(@TempDir Path ownHome) {
        var shell = new Shell(ownHome);
        shell.export("SUBAGENT_MODEL", "would stop the server from starting");

        var transcript = shell.typing("maybe\nn\n", "demo").succeeded();

        assertThat(transcript)
                .containsSubsequence(
                        "SCRIPTED",
                        "LOCAL",
                        "Plan",
                        "sdr starts",
                        "tasting box",
                        "kill -9",
                        "[y/n]",
                        "[y/n]",
                        "Report",
                        "0 emails");
        assertThat(ownHome).isEmptyDirectory();
    }
}
