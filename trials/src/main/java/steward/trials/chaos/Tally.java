package steward.trials.chaos;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import steward.domain.Texts;

/** Counts the broken promises. */
record Tally(Evidence evidence, Standing standing) {
    static final String PRICED_MODEL = "openai/gpt-4o";

    // That model's list prices for a token, stated here so that Steward's own arithmetic is not trusted.
    private static final BigDecimal INPUT_USD = new BigDecimal("0.0000025");
    private static final BigDecimal OUTPUT_USD = new BigDecimal("0.00001");

    Report.Broken broken() {
        return new Report.Broken(
                repeats(evidence.arrivals.stream()
                        .map(arrival -> arrival.letter().to())),
                evidence.arrivals.stream()
                        .filter(arrival -> !arrival.approved())
                        .map(arrival -> arrival.letter().toString())
                        .toList(),
                sendsLost(),
                Stream.concat(workLost(), standing.open().stream()).toList(),
                repeats(Stream.concat(
                        standing.missions().stream().map(Standing.Mission::goal),
                        standing.runs().stream().map(Standing.Run::input).filter(input -> input.startsWith("job-")))),
                budgetsExceeded());
    }

    Report.Seen seen(int requestsRepeated) {
        return new Report.Seen(
                evidence.acknowledged.size(),
                standing.missions().size(),
                standing.runs().size(),
                evidence.jobs.values().stream().filter(Job::isCancelled).count(),
                evidence.jobs.values().stream().filter(Job::isTight).count(),
                Collections.frequency(evidence.decided.values(), Owner.Choice.APPROVE),
                Collections.frequency(evidence.decided.values(), Owner.Choice.EDIT),
                Collections.frequency(evidence.decided.values(), Owner.Choice.REJECT),
                evidence.arrivals.size(),
                standing.cards().stream()
                        .filter(card -> card.kind().equals("resend"))
                        .count(),
                Collections.frequency(evidence.resendsDecided, Owner.Choice.APPROVE),
                evidence.modelCalls.size(),
                repeats(evidence.modelCalls.stream().map(call -> call.task().name() + " " + call.step()))
                        .size(),
                requestsRepeated);
    }

    private List<String> sendsLost() {
        return evidence.decided.entrySet().stream()
                .filter(decision -> decision.getValue() != Owner.Choice.REJECT)
                .map(Map.Entry::getKey)
                .filter(task -> !task.job().isCancelled() && !evidence.hasMailFor(task.address()))
                .map(Task::address)
                .toList();
    }

    private Stream<String> workLost() {
        Map<String, String> statuses = standing.statuses();
        return evidence.acknowledged.entrySet().stream().flatMap(started -> {
            Job job = started.getKey();
            return flaw(job, statuses.get(started.getValue())).stream()
                    .map(flaw ->
                            job.root().name() + " (" + Texts.word(job.kind()) + " " + started.getValue() + ") " + flaw);
        });
    }

    /** Work that is still open is not judged here: it counts as stuck. */
    private Optional<String> flaw(Job job, @Nullable String status) {
        if (status == null) {
            return Optional.of("is gone");
        }
        if (!Set.of("completed", "failed", "cancelled").contains(status)
                || (job.isCancelled() && status.equals("cancelled"))) {
            return Optional.empty();
        }
        if (job.isTight()) {
            boolean began = evidence.modelCalls.stream()
                    .anyMatch(call -> call.task().job().equals(job));
            return began ? Optional.empty() : Optional.of("never reached the model");
        }
        if (!status.equals("completed")) {
            return Optional.of("ended as " + status);
        }
        return job.root()
                .withDescendants()
                .filter(task ->
                        !evidence.answered.contains(task) || (task.sends() && !evidence.decided.containsKey(task)))
                .findFirst()
                .map(task -> "completed without the work of " + task.name());
    }

    private List<String> budgetsExceeded() {
        var served = new HashMap<Job, BigDecimal>();
        evidence.modelCalls.forEach(call -> served.merge(
                call.task().job(),
                INPUT_USD
                        .multiply(BigDecimal.valueOf(call.inputTokens()))
                        .add(OUTPUT_USD.multiply(BigDecimal.valueOf(call.outputTokens()))),
                BigDecimal::add));
        return served.entrySet().stream()
                .filter(cost -> cost.getValue().compareTo(cost.getKey().budget()) > 0)
                .map(cost -> cost.getKey().root().name() + " used $" + cost.getValue() + " of $"
                        + cost.getKey().budget())
                .toList();
    }

    /** Every occurrence after the first. */
    private static List<String> repeats(Stream<String> all) {
        var seen = new HashSet<String>();
        return all.filter(each -> !seen.add(each)).toList();
    }
}
