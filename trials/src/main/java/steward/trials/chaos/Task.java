package steward.trials.chaos;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One agent's part of a job. Its name travels in the prompt and in its mail's address, which is how the stand-ins know it.
 *
 * @param path a letter for each level below the job's first agent
 */
record Task(Job job, String path) {
    private static final Pattern NAME = Pattern.compile("job-(\\d+)([ab]*)\\b");

    /** The task that this text names first. */
    static Optional<Task> namedIn(String text, Map<Integer, Job> jobs) {
        return NAME.matcher(text)
                .results()
                .findFirst()
                .flatMap(name -> Optional.ofNullable(jobs.get(Integer.valueOf(name.group(1))))
                        .map(job -> new Task(job, name.group(2))));
    }

    String name() {
        return "job-" + job.number() + path;
    }

    String address() {
        return name() + "@example.com";
    }

    List<Task> children() {
        return path.length() == job.kind().levels
                ? List.of()
                : List.of(new Task(job, path + "a"), new Task(job, path + "b"));
    }

    Stream<Task> withDescendants() {
        return Stream.concat(Stream.of(this), children().stream().flatMap(Task::withDescendants));
    }

    boolean sends() {
        return children().isEmpty() && job.kind().leaf == Job.Leaf.SENDS;
    }

    /** A number below the bound that depends only on the seed, this task and the question. */
    int chance(String question, int bound) {
        return new SplittableRandom(job.luck() + (path + question).hashCode()).nextInt(bound);
    }
}
