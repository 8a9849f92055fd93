package steward.trials.chaos;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import steward.domain.Texts;

/** @param secondsToSettle from the last fault until nothing was open */
record Report(
        long seed, boolean withoutLedger, long seconds, long secondsToSettle, Faults faults, Seen seen, Broken broken) {
    private static final int CASES_SHOWN = 10;

    record Faults(Map<Fault.Kind, Integer> byKind, int duringModelCall, int duringSend, int whileIdle) {}

    /** @param runs children and missions' cycles included */
    record Seen(
            int started,
            int missions,
            int runs,
            long cancels,
            long tightBudgets,
            int approved,
            int edited,
            int rejected,
            int mails,
            long unknownOutcomes,
            int sentAgain,
            int modelCalls,
            int modelCallsRepeated,
            int requestsRepeated) {}

    /** Each list names its cases. */
    record Broken(
            List<String> effectsRepeated,
            List<String> effectsWithoutApproval,
            List<String> approvedSendsLost,
            List<String> workLostOrStuck,
            List<String> workStartedTwice,
            List<String> budgetsExceeded) {
        List<Map.Entry<String, List<String>>> labelled() {
            return List.of(
                    Map.entry("Effects repeated", effectsRepeated),
                    Map.entry("Effects without approval", effectsWithoutApproval),
                    Map.entry("Approved sends lost", approvedSendsLost),
                    Map.entry("Work lost or stuck", workLostOrStuck),
                    Map.entry("Work started twice", workStartedTwice),
                    Map.entry("Budgets exceeded", budgetsExceeded));
        }
    }

    @JsonProperty
    boolean passed() {
        return broken.labelled().stream().allMatch(count -> count.getValue().isEmpty());
    }

    String inWords() {
        var text = new StringBuilder("""
                Seed %d%s: %d s, of which %d s to settle after the last fault.
                Faults: %s.
                  %d came during a model call, %d during a send and %d with no work in sight.
                Work: %d missions and runs started, making %d missions and %d runs; %d cancels, %d tight budgets.
                Cards: %d approved, %d edited, %d rejected. %d mails arrived.
                Unknown outcomes put to the owner: %d, of which %d were sent again.
                Model calls: %d, of which %d were repeats. Requests sent again: %d.

                """.formatted(
                        seed,
                        withoutLedger ? ", without the ledger" : "",
                        seconds,
                        secondsToSettle,
                        faults.byKind().entrySet().stream()
                                .map(kind -> Texts.word(kind.getKey()).replace('_', ' ') + " " + kind.getValue())
                                .collect(joining(", ")),
                        faults.duringModelCall(),
                        faults.duringSend(),
                        faults.whileIdle(),
                        seen.started(),
                        seen.missions(),
                        seen.runs(),
                        seen.cancels(),
                        seen.tightBudgets(),
                        seen.approved(),
                        seen.edited(),
                        seen.rejected(),
                        seen.mails(),
                        seen.unknownOutcomes(),
                        seen.sentAgain(),
                        seen.modelCalls(),
                        seen.modelCallsRepeated(),
                        seen.requestsRepeated()));
        for (var count : broken.labelled()) {
            text.append("%-26s%d\n".formatted(count.getKey(), count.getValue().size()));
            count.getValue().stream()
                    .limit(CASES_SHOWN)
                    .forEach(each -> text.append("  ").append(each).append('\n'));
        }
        return text + (passed() ? "\nPassed." : "\nFailed.");
    }
}
