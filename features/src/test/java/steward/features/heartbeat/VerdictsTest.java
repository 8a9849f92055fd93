package steward.features.heartbeat;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import steward.features.heartbeat.Heartbeat.Item;
import steward.features.heartbeat.Heartbeat.Verdict;

class VerdictsTest {
    private static final List<Change> TWO =
            List.of(new Change("mail", "a", "A", null), new Change("mail", "b", "B", null));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HEARTBEAT_OK",
                "**HEARTBEAT_OK**",
                "HEARTBEAT_OK - nothing needs you",
                "HEARTBEAT_OK\n2 items, nothing urgent",
                "1. goals: informational",
                "1. Not urgent\n2. This is non-urgent",
                "[{\"item\": 1, \"verdict\": \"informational\"}]",
                "`heartbeat_ok`.",
                "<b>HEARTBEAT\\_OK",
                "All is well.\n\nHEARTBEAT OK\n"
            })
    void theQuietTokenCountsInAnyDress(String answer) {
        assertThat(Verdicts.read(answer, TWO)).extracting(Item::verdict).containsOnly(Verdict.INFORMATIONAL);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2 urgent: it lapses",
                "1 informational\n2. Launch goal: urgent - it lapses",
                "1. Urgent sale: informational\n2. Mail\n   Verdict: urgent, it lapses",
                "| 1 | mail | informational |\n| 2 | mail | urgent | it lapses",
                "```json\n{\"items\": [{\"reason\": \"it lapses\", \"verdict\": \"urgent\", \"item\": 2}]}\n```",
                "{\"1\": \"informational\", \"2\": \"urgent: it lapses\"}",
                "- **2.** URGENT — it lapses",
                "Here:\r\n1 informational\r\nItem 2: __urgent__, it lapses\r\n9 urgent",
                "2 urgent: it lapses\nHEARTBEAT_OK"
            })
    void aListIsReadInAnyDress(String answer) {
        assertThat(Verdicts.read(answer, TWO))
                .containsExactly(
                        TWO.getFirst().as(Verdict.INFORMATIONAL, null),
                        TWO.getLast().as(Verdict.URGENT, "it lapses"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "The server is down!",
                "HEARTBEAT_OK, but the server is down.",
                "1. The server is down\n2. So is the till",
                "This is not HEARTBEAT_OK: the server is down."
            })
    void anythingElseIsAnAlert(String answer) {
        assertThat(Verdicts.read(answer, TWO)).extracting(Item::verdict).containsOnly(Verdict.URGENT);
    }
}
