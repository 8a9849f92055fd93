package steward.app.stack;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import steward.workflows.Naming;

/** Docker cannot be assumed, so this checks only that its files keep up with the code. */
class OpsTest {
    private static final Path TEMPORAL = Path.of("../ops/temporal");

    @Test
    void composeRegistersEverySearchAttribute() {
        for (var name : Naming.searchAttributeNames()) {
            assertThat(TEMPORAL.resolve("namespace.sh")).content().contains("--name " + name + " --type Keyword");
        }
    }

    @Test
    void composeTunesTemporalLikeTheEmbeddedServer() {
        for (var setting : Temporal.TUNING) {
            assertThat(TEMPORAL.resolve("tuning.yml")).content().contains(setting.replace("=", ": [{value: ") + "}]");
        }
    }
}
