package steward.features.schedules;

import java.time.Clock;
import org.springframework.context.annotation.Profile;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import steward.dispatch.Outage;
import steward.dispatch.db.Database;
import steward.dispatch.people.Directory;
import steward.domain.ScheduleId;
import steward.domain.WorkspaceId;

/** Starts the workflows of the default schedules whose slots are near. It is all that they cost between slots. */
@Component
@Profile("worker")
public final class RoutineAlarm {
    private record Due(WorkspaceId workspaceId, ScheduleId id) {}

    private final Database db;
    private final Schedules schedules;
    private final Directory directory;
    private final Clock clock;
    private final Outage outage = new Outage("Waking the default schedules");

    RoutineAlarm(Database db, Schedules schedules, Directory directory, Clock clock) {
        this.db = db;
        this.schedules = schedules;
        this.directory = directory;
        this.clock = clock;
    }

    @Scheduled(fixedDelay = 20_000)
    public void ring() {
        outage.tolerate(() -> db.list(
                        Due.class,
                        "select * from routines_to_wake(?)",
                        clock.instant().plus(Schedules.ROUTINE_HEAD_START))
                .forEach(due ->
                        db.runIn(due.workspaceId(), () -> db.atomically(() -> wake(schedules.lock(due.id()))))));
    }

    private void wake(Schedule routine) {
        Timing local = routine.timing().in(directory.workspace().timeZone());
        if (routine.nextRun() != null && routine.followsWorkspace() && !local.equals(routine.timing())) {
            schedules.switchOn(db.one(
                    Schedule.class, "update schedules set timing = ? where id = ? returning *", local, routine.id()));
        } else {
            schedules.attend(routine);
        }
    }
}
