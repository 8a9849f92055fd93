package steward.features.heartbeat;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import steward.features.heartbeat.Heartbeat.Item;
import steward.features.heartbeat.Heartbeat.Verdict;

class SortingTest {
    private static final List<Change> TWO =
            List.of(new Change("mail", "a", "A", null), new Change("mail", "b", "B", null));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HEARTBEAT_OK",
                "**HEARTBEAT_OK**",
                "`heartbeat_ok`.",
                "<b>HEARTBEAT\\_OK",
                "All is well.\n\nHEARTBEAT OK\n"
            })
    void theQuietTokenCountsInAnyDress(String answer) {
        assertThat(Sorting.read(answer, TWO)).extracting(Item::verdict).containsOnly(Verdict.INFORMATIONAL);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2 urgent: it lapses",
                "- **2.** URGENT — it lapses",
                "Here:\r\n1 informational\r\nItem 2: __urgent__, it lapses\r\n9 urgent",
                "2 urgent: it lapses\nHEARTBEAT_OK"
            })
    void aListIsReadInAnyDress(String answer) {
        assertThat(Sorting.read(answer, TWO))
                .containsExactly(
                        TWO.getFirst().as(Verdict.INFORMATIONAL, null),
                        TWO.getLast().as(Verdict.URGENT, "it lapses"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"The server is down!", "This is not HEARTBEAT_OK: the server is down."})
    void anythingElseIsAnAlert(String answer) {
        assertThat(Sorting.read(answer, TWO)).extracting(Item::verdict).containsOnly(Verdict.URGENT);
    }
}
