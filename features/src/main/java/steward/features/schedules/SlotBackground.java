package steward.features.schedules;

import java.util.Optional;
import org.springframework.stereotype.Component;
import steward.dispatch.db.Database;
import steward.dispatch.runs.Background;
import steward.dispatch.runs.Run;

/** Tells a scheduled run why it was started. A model that reads "every morning" would otherwise set that up again. */
@Component
final class SlotBackground implements Background {
    private final Database db;
    private final Schedules schedules;

    SlotBackground(Database db, Schedules schedules) {
        this.db = db;
        this.schedules = schedules;
    }

    @Override
    public Optional<String> forRun(Run run) {
        return run.parentId() != null || !Schedule.ORIGIN.equals(run.originKind())
                ? Optional.empty()
                : schedules
                        .behind(run.scope())
                        .flatMap(
                                schedule -> db.find(
                                                Firing.class,
                                                "select " + Firing.COLUMNS
                                                        + " from firings where schedule_id = ? and status = 'running' and run_id = ?",
                                                schedule.id(),
                                                run.id())
                                        .map(
                                                firing -> "A schedule started this run, "
                                                        + (firing.late() ? "late, " : "") + "for "
                                                        + schedule.inWords(firing.slot())
                                                        + ". The schedule is already set, and the answer goes to the person who asked for it."));
    }
}
