package steward.features.search;

import static org.assertj.core.api.Assertions.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CutterTest {
    @Test
    void aPassageCarriesTheHeadingsAboveIt() {
        assertThat(Cutter.cut(
                        "Handbook",
                        "Welcome.\n# Shop\n## Hours\nNine to six.\n## Closed on Sundays\n# Office\n```\n# code\n```"))
                .containsExactly(
                        new Passage("Handbook", "Welcome."),
                        new Passage("Handbook > Shop > Hours", "Nine to six."),
                        new Passage("Handbook > Shop > Closed on Sundays", "Closed on Sundays"),
                        new Passage("Handbook > Office", "```\n# code\n```"));
    }

    @Test
    void everyPieceOfATableStartsWithItsHeaderRowAndNothingAfterItDoes() {
        List<String> rows = IntStream.range(0, 200)
                .mapToObj(n -> "| Blend " + n + " | $" + n + " |")
                .toList();

        List<Passage> passages = Cutter.cut(
                "", "| Product | Price |\n|---|---|\n" + String.join("\n", rows) + "\n\n" + "Prose. ".repeat(300));

        assertThat(passages)
                .filteredOn(passage -> passage.text().contains("|"))
                .hasSizeGreaterThan(3)
                .allMatch(passage -> passage.text().startsWith("| Product | Price |\n|---|---|\n| Blend"))
                .flatMap(passage -> passage.text().lines().toList())
                .containsSubsequence(rows);
    }

    @Test
    void anyTextIsKeptWholeAndInOrderInShortPassages() {
        var random = new Random(7);
        List<String> parts = List.of(
                "word ",
                "End. ",
                "\n",
                "\r\n\r\n",
                "😀".repeat(300),
                "x".repeat(1200),
                "a longer run of words ".repeat(20));
        for (int round = 0; round < 200; round++) {
            String text = random.ints(random.nextInt(40), 0, parts.size())
                    .mapToObj(parts::get)
                    .collect(Collectors.joining());

            List<String> pieces =
                    Cutter.cut("", text).stream().map(Passage::text).toList();

            assertThat(String.join("", pieces).replaceAll("\\s", "")).isEqualTo(text.replaceAll("\\s", ""));
            assertThat(pieces)
                    .allMatch(piece -> piece.length() <= Cutter.LONGEST && !Character.isLowSurrogate(piece.charAt(0)));
        }
    }
}
