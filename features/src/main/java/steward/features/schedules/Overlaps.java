package steward.features.schedules;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.db.Database;
import steward.domain.ScheduleId;

/** Keeps a job from working twice at once. A run that only waits for a person is not working, and holds up no later slot. */
@Component
final class Overlaps {
    /** More unanswered runs than this would only bury the person in cards. */
    private static final int MOST_WAITING = 5;

    /** @param lasting the run or mission in the way, if it may stay there for days, which the person must be told */
    record Overlap(String why, @Nullable UUID lasting) {}

    private record Open(UUID runId, boolean onlyAsking) {}

    private final Database db;

    Overlaps(Database db) {
        this.db = db;
    }

    Optional<Overlap> of(Schedule schedule) {
        return schedule.mission() != null ? ofMission(schedule.id()) : ofRuns(schedule.id());
    }

    private Optional<Overlap> ofMission(ScheduleId id) {
        return db.find(UUID.class, """
                select m.id from firings f join missions m on m.id = f.mission_id
                where f.schedule_id = ? and m.ended_at is null limit 1""", id)
                .map(mission -> new Overlap("The mission that it started earlier has not ended.", mission));
    }

    private Optional<Overlap> ofRuns(ScheduleId id) {
        List<Open> open = db.list(Open.class, """
                select r.root_id as run_id, bool_or(asking) and bool_and(asking or r.status = 'waiting') as only_asking
                from runs r, lateral (select exists (
                    select from approval_waits w join approvals a on a.id = w.approval_id
                    where w.run_id = r.id and a.status = 'pending') as asking) card
                where r.origin_id = ? and r.ended_at is null group by 1 order by 1""", id);
        if (!open.stream().allMatch(Open::onlyAsking)) {
            return Optional.of(new Overlap("Its earlier run is still at work.", null));
        }
        return open.size() < MOST_WAITING
                ? Optional.empty()
                : Optional.of(new Overlap(
                        open.size() + " of its runs are waiting for a decision.",
                        open.getLast().runId()));
    }
}
