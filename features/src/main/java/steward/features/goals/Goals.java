package steward.features.goals;

import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import steward.features.records.Records;
import steward.features.records.Storage;
import steward.features.records.Stored;
import steward.features.snapshot.Section;

@Component
@Order(20)
public final class Goals extends Records<Goal> implements Section {
    private static final String MOST_PRESSING = " order by priority desc, target_date nulls last, id";

    private final ProgressLog log;

    Goals(Storage storage, ProgressLog log) {
        super(Goal.class, storage);
        this.log = log;
    }

    /** Most pressing first, as are the lists below. */
    public List<Stored<Goal>> active() {
        return where("status = 'active'" + MOST_PRESSING);
    }

    /** The active goals whose target date is this day or earlier. */
    public List<Stored<Goal>> dueBy(LocalDate day) {
        return where("status = 'active' and target_date <= ?" + MOST_PRESSING, day);
    }

    /** The active goals that have a next action, and that an owner lets agents pursue unasked. */
    public List<Stored<Goal>> pursuedUnasked() {
        return where("status = 'active' and pursue_unasked and next_action ~ '\\S'" + MOST_PRESSING);
    }

    @Override
    public String title() {
        return "Active goals";
    }

    @Override
    public List<String> lines(LocalDate today) {
        return active().stream().map(goal -> goal.fields().standing(today)).toList();
    }

    /** Whichever way the progress changes, the log shows it. */
    @Override
    protected void saved(Stored<Goal> after, @Nullable Stored<Goal> before) {
        if (after.fields().progress() != log.latestProgress(after.id())) {
            log.add(after.id(), after.fields().progress(), null, after.editor());
        }
    }
}
