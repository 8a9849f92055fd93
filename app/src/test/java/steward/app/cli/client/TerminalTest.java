package steward.app.cli.client;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.Reader;
import java.io.StringWriter;
import java.util.Random;
import org.junit.jupiter.api.Test;
import steward.dispatch.Json;

class TerminalTest {
    private final StringWriter screen = new StringWriter();
    private final Terminal terminal = new Terminal(Reader.nullReader(), screen, screen);

    @Test
    void controlAndDirectionCharactersAreSpelledOut() {
        terminal.say("a\033[2Jb\rc" + (char) 0x9b + "d" + (char) 0x202e + "e");
        assertThat(screen).hasToString("a\\u001b[2Jb\\u000dc\\u009bd\\u202ee\n");
    }

    @Test
    void ordinaryTextInAnyScriptIsUntouched() {
        var text = "Grüße\t你好 👩" + (char) 0x200d + "🍳 $1 \\ 100%";
        terminal.say(text);
        assertThat(screen).hasToString(text + "\n");
    }

    @Test
    void aLineOfABodyCannotPassForAField() {
        terminal.quote("Body", "Hello\n  To: someone@example.com");
        assertThat(screen).hasToString("  Body:\n    | Hello\n    |   To: someone@example.com\n");
    }

    @Test
    void jsonKeepsItsValueAndCarriesNoControlCharacter() {
        var random = new Random(7);
        for (int i = 0; i < 500; i++) {
            var text = random.ints(12, 0, 3)
                    .map(range -> new int[] {0, 0x2000, 0xE0000}[range] + random.nextInt(0xA0))
                    .mapToObj(Character::toString)
                    .collect(joining());
            screen.getBuffer().setLength(0);
            terminal.json(text);
            assertThat(Json.read(screen.toString(), String.class)).isEqualTo(text);
            assertThat(screen.toString().strip()).doesNotContainPattern("\\p{Cc}");
        }
    }
}
