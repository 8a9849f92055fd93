package steward.activities.loop;

import steward.domain.work.Wait;

/** Why the loop hands its run back to the workflow. */
sealed interface Stop {
    record Answered(String output) implements Stop {}

    record Failed(String reason) implements Stop {}

    record Skipped(String reason) implements Stop {}

    record Waiting(Wait waiting) implements Stop {}

    /** It needs only to be advanced again, once the workflow has started any children. */
    record Again() implements Stop {}
}
