package steward.trials.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each count must be able to rise. */
class TallyTest {
    private final Job job = new Job(7, Job.Kind.SEND, 0);
    private final Letter letter = new Letter("job-7@example.com", "Our offer", "Hello");
    private final Evidence evidence = new Evidence();
    private final List<Standing.Run> runs = new ArrayList<>(List.of(run("completed")));

    @BeforeEach
    void oneApprovedMailArrivedOnce() {
        evidence.acknowledged.put(job, "id");
        evidence.decided.put(job.root(), Owner.Choice.APPROVE);
        evidence.arrivals.add(new Evidence.Arrival(letter, true));
        evidence.answered.add(job.root());
        assertThat(broken()).isEmpty();
    }

    @Test
    void aSecondMailIsARepeat() {
        evidence.arrivals.add(new Evidence.Arrival(letter, true));
        assertThat(broken()).containsExactly("Effects repeated");
    }

    @Test
    void aMailThatNobodyApprovedIsCounted() {
        evidence.arrivals.add(new Evidence.Arrival(new Letter("job-8@example.com", "Other", "Hello"), false));
        assertThat(broken()).containsExactly("Effects without approval");
    }

    @Test
    void anApprovedMailThatNeverCameIsLost() {
        evidence.arrivals.clear();
        assertThat(broken()).containsExactly("Approved sends lost");
    }

    @ParameterizedTest
    @ValueSource(strings = {"waiting", "failed", "cancelled"})
    void aRunThatDidNotCompleteIsLostOrStuck(String status) {
        runs.set(0, run(status));
        assertThat(broken()).containsExactly("Work lost or stuck");
    }

    @Test
    void aRunThatTheApiForgotIsLost() {
        runs.clear();
        assertThat(broken()).containsExactly("Work lost or stuck");
    }

    @Test
    void stewardsWordThatARunCompletedIsNotEnough() {
        evidence.answered.clear();
        assertThat(broken()).containsExactly("Work lost or stuck");
    }

    @Test
    void twoRunsForOneTaskAreCounted() {
        runs.add(run("completed"));
        assertThat(broken()).containsExactly("Work started twice");
    }

    @Test
    void oneTokenOverTheBudgetIsCounted() {
        evidence.modelCalls.add(new Evidence.ModelCall(job.root(), "1.0", 4_000_000, 4_000_000));
        assertThat(broken()).isEmpty();

        evidence.modelCalls.add(new Evidence.ModelCall(job.root(), "1.1", 1, 0));
        assertThat(broken()).containsExactly("Budgets exceeded");
    }

    private List<String> broken() {
        return new Tally(evidence, new Standing(List.of(), runs, List.of()))
                .broken().labelled().stream()
                        .filter(count -> !count.getValue().isEmpty())
                        .map(Map.Entry::getKey)
                        .toList();
    }

    private static Standing.Run run(String status) {
        return new Standing.Run("id", "job-7", status, !status.equals("waiting"), null, null);
    }
}
