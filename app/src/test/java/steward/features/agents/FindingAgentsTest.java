package steward.features.agents;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import steward.app.Api;
import steward.app.TestSteward;
import steward.app.catalog.Tables;
import steward.features.search.Likeness;

/** How often the right agent is among the first five, of 100 model-labelled requests that no description was tuned to. */
class FindingAgentsTest {
    private final TestSteward steward = TestSteward.shared();
    private final StaffRanking ranking = steward.bean(StaffRanking.class);
    private final Tables tables = Tables.of(steward, steward.newWorkspace());

    @Test
    void byWordsAlone() throws IOException {
        assertThat(found(ranking::byWords)).isGreaterThanOrEqualTo(61);
    }

    /** The floor leaves room for processors that round the quantised model differently. */
    @Test
    void byWordsAndMeaning() throws IOException {
        List<String> summaries =
                tables.db().in(tables.workspace(), () -> tables.db().list(String.class, "select summary from agents"));
        Api.eventually(
                () -> !steward.bean(Likeness.class).to("ready", summaries).isEmpty());

        assertThat(found(ranking::byWordsAndMeaning)).isGreaterThanOrEqualTo(77);
    }

    private long found(BiFunction<String, Integer, List<String>> search) throws IOException {
        List<String[]> requests = Files.readAllLines(Path.of("src/test/resources/owner-requests.tsv")).stream()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split("\t", 2))
                .toList();
        assertThat(requests).hasSize(100);
        long began = System.nanoTime();
        long found = tables.db()
                .in(
                        tables.workspace(),
                        () -> requests.stream()
                                .filter(request -> search.apply(request[1], 5).contains(request[0]))
                                .count());
        System.out.printf("Found %d of 100, in %d ms each%n", found, (System.nanoTime() - began) / 100_000_000);
        return found;
    }
}
