package steward.features.schedules;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import steward.dispatch.runs.Run;
import steward.domain.Effect;

/** The work of a default schedule, which every workspace has. */
public interface Routine {
    /**
     * How it starts out. The owner can change all but its name.
     *
     * @param agent null, with the instruction, for work that code does alone
     */
    record Terms(
            String name,
            String title,
            String cron,
            @Nullable String agent,
            @Nullable String instruction,
            Effect allow) {}

    sealed interface Plan {
        /** Nothing calls for a model or for the owner's attention. */
        record Rest(String why) implements Plan {}

        /** Code has done the work, and told whoever needs to know. */
        record Done(String result) implements Plan {}

        /**
         * @param figures shown to the owner as they are, above the agent's words
         * @param material for the agent alone
         */
        record Errand(String figures, String material, List<String> dutyTools) implements Plan {}
    }

    Terms terms();

    /** @param since when it last did any work */
    Plan plan(Instant since);

    /** Follows the figures, but stays out of the run, which every member can read. */
    default String forOwnersAlone() {
        return "";
    }

    /** Files the finished report, in the transaction that ends its run. */
    default void keep(Run run, String report) {}
}
