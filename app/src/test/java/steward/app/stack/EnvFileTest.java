package steward.app.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import steward.dispatch.settings.Settings;

class EnvFileTest {
    @TempDir
    Path home;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "KEY=a#b $c",
                "\uFEFFKEY=a#b $c\r\n",
                "# note\n\n  export KEY = a#b $c  # why\n",
                "KEY=\"a#b $c\"",
                "KEY='a#b $c' # it's why",
                "KEY=old\nKEY=a#b $c"
            })
    void aFileGivesTheSameValueHoweverItWasSaved(String text) throws Exception {
        assertThat(load(text, Map.of()).find("KEY")).contains("a#b $c");
    }

    @Test
    void quotesInsideAValueAreKept() throws Exception {
        assertThat(load("MAIL_FROM=\"Ada's Bakery\" <ada@example.com>", Map.of())
                        .find("MAIL_FROM"))
                .contains("\"Ada's Bakery\" <ada@example.com>");
    }

    @Test
    void theEnvironmentWinsUnlessItsValueIsBlank() throws Exception {
        var settings = load("A=file\nB=file\nSTEWARD_HOME=/elsewhere", Map.of("A", "shell", "B", ""));
        assertThat(settings.asMap())
                .containsEntry("A", "shell")
                .containsEntry("B", "file")
                .containsEntry("STEWARD_HOME", home.toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"A=1\nsk-secret", "A=1\nKEY: sk-secret", "A=1\nKEY=\"sk-secret", "A=1\nKEY=sk-secret\0x"})
    void aBadLineIsNamedByNumberAndNotRepeated(String text) {
        assertThatThrownBy(() -> load(text, Map.of()))
                .hasMessageStartingWith("Line 2 of")
                .hasMessageNotContaining("sk-secret");
    }

    @Test
    void anotherEncodingIsRefusedByName() throws Exception {
        Files.writeString(home.resolve(".env"), "A=1", StandardCharsets.UTF_16);
        assertThatThrownBy(() -> EnvFile.under(Map.of("STEWARD_HOME", home.toString())))
                .hasMessageContaining("UTF-8");
    }

    private Settings load(String text, Map<String, String> environment) throws Exception {
        Files.writeString(home.resolve(".env"), text);
        return EnvFile.under(new Settings(environment)
                .with(Map.of("STEWARD_HOME", home.toString()))
                .asMap());
    }
}
