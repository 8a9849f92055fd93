package steward.dispatch.runs;

import java.util.Optional;

/** Something that a run should know without asking, such as the memories that bear on its task. */
public interface Background {
    /** Asked on a worker, outside any transaction, before the run's first model call. The answer is journalled. */
    Optional<String> forRun(Run run);
}
