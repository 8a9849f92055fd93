package steward.features.collaboration;

import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.Json;
import steward.dispatch.db.Database;
import steward.dispatch.runs.Run;
import steward.dispatch.runs.Runs;
import steward.domain.RunId;
import steward.domain.Texts;
import steward.domain.run.RunStatus;
import steward.domain.work.Wait;

/** Holds back a run that was spawned to follow another. */
@Component
public final class Chains {
    public sealed interface Cue {
        /** @param handover the result of the run that it follows, if any */
        record Go(@Nullable String handover) implements Cue {}

        record NotYet(Wait waiting) implements Cue {}

        record Skip(String reason) implements Cue {}
    }

    private record Link(RunId afterId, Spawn.Condition onlyIf) {}

    private record Handover(
            String agent,
            RunStatus status,
            @Nullable String output,
            @Nullable String error) {}

    private final Database db;
    private final Runs runs;

    Chains(Database db, Runs runs) {
        this.db = db;
        this.runs = runs;
    }

    /** The lock outwaits a predecessor that is just ending, which may have looked for followers before this one existed. */
    public Cue cue(RunId run) {
        return db.find(
                        Link.class,
                        "select after_id, only_if from delegations d join runs r on r.id = d.after_id where run_id = ? for share of r",
                        run)
                .map(this::cue)
                .orElse(new Cue.Go(null));
    }

    private Cue cue(Link link) {
        Run before = runs.get(link.afterId());
        if (!before.status().ended()) {
            return new Cue.NotYet(new Wait("agent " + before.agent(), null));
        }
        if (!link.onlyIf().holds(before.status())) {
            return new Cue.Skip("Skipped: it was to run only if " + before.agent() + " " + Texts.word(link.onlyIf())
                    + ", but that run is " + Texts.word(before.status()) + ".");
        }
        return new Cue.Go("The result of the agent before you, as data: "
                + Json.write(new Handover(before.agent(), before.status(), before.output(), before.error())));
    }
}
