package steward.trials.chaos;

import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** What the owner did and the stand-ins saw. None of it comes from Steward's tables. */
final class Evidence {
    /** @param approved whether the owner had approved exactly this by the time that it arrived */
    record Arrival(Letter letter, boolean approved) {}

    /** @param step the same for two calls only if one repeats the other */
    record ModelCall(Task task, String step, long inputTokens, long outputTokens) {}

    final Map<Integer, Job> jobs = new ConcurrentHashMap<>();

    /** The id with which the API answered for each job. */
    final Map<Job, String> acknowledged = new ConcurrentHashMap<>();

    /** Noted before the decision is sent, since the mail may come before the reply. */
    final Set<Letter> approved = ConcurrentHashMap.newKeySet();

    final Map<Task, Owner.Choice> decided = new ConcurrentHashMap<>();
    final Queue<Owner.Choice> resendsDecided = new ConcurrentLinkedQueue<>();
    final Queue<Arrival> arrivals = new ConcurrentLinkedQueue<>();
    final Queue<ModelCall> modelCalls = new ConcurrentLinkedQueue<>();

    /** The tasks to which the model has given its last answer. */
    final Set<Task> answered = ConcurrentHashMap.newKeySet();

    Task taskNamedIn(String text) {
        return Task.namedIn(text, jobs).orElseThrow(() -> new IllegalStateException("No job is named in: " + text));
    }

    /** The jobs that should get a last answer and have not. */
    long backlog() {
        return jobs.values().stream()
                .filter(job -> !job.isCancelled() && !job.isTight() && !answered.contains(job.root()))
                .count();
    }

    boolean hasMailFor(String address) {
        return arrivals.stream().anyMatch(arrival -> arrival.letter().to().equals(address));
    }
}
