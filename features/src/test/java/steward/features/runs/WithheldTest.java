package steward.features.runs;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import steward.domain.model.Message;
import steward.domain.run.Step;

class WithheldTest {
    @Test
    void aSummaryIsWithheldAsItMayRetellAnything() {
        var summary = new Step(5, Step.SUMMARY_SLOT, new Message.Said("Ann earns 91000."), Instant.EPOCH, 0, null, 3);

        assertThat(Withheld.from(summary, _ -> Optional.empty()).words()).startsWith("[Shown only");
    }
}
