package steward.features.goals;

import java.time.Clock;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.Ids;
import steward.dispatch.db.Database;
import steward.dispatch.db.Listing;
import steward.dispatch.db.Page;
import steward.domain.RecordId;
import steward.features.records.Author;

/** The dated, append-only log of each goal. */
@Component
final class ProgressLog {
    record Entry(
            UUID id, Instant at, int progress, @Nullable String note, Author author) {}

    private final Database db;
    private final Clock clock;

    ProgressLog(Database db, Clock clock) {
        this.db = db;
        this.clock = clock;
    }

    void add(RecordId goal, int progress, @Nullable String note, Author author) {
        db.update(
                "insert into goal_log (goal_id, id, at, progress, note, author) values (?, ?, ?, ?, ?, ?)",
                goal,
                Ids.next(),
                clock.instant(),
                progress,
                note,
                author);
    }

    int latestProgress(RecordId goal) {
        return db.find(Integer.class, "select progress from goal_log where goal_id = ? order by id desc limit 1", goal)
                .orElse(0);
    }

    Page<Entry> of(RecordId goal, Listing.Paged paged) {
        return new Listing("select * from goal_log").where("goal_id = ?", goal).page(db, Entry.class, paged, Entry::id);
    }
}
