package steward.features.schedules;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.db.Database;
import steward.dispatch.people.Directory;
import steward.dispatch.runs.Journal;
import steward.dispatch.runs.Run;
import steward.dispatch.runs.RunWatcher;
import steward.domain.ScheduleId;
import steward.domain.model.Message;
import steward.domain.run.RunStatus;
import steward.domain.run.StepKey;
import steward.features.runs.Sequels;

/** Keeps what became of a firing, and takes it to the person. */
@Component
final class SlotResults implements RunWatcher {
    private record Open(
            UUID id, @Nullable String figures, @Nullable Instant coveredBefore) {}

    private final Database db;
    private final Schedules schedules;
    private final Routines routines;
    private final Bearer bearer;
    private final Directory directory;
    private final Clock clock;
    private final Sequels sequels;
    private final Journal journal;

    SlotResults(
            Database db,
            Schedules schedules,
            Routines routines,
            Bearer bearer,
            Directory directory,
            Clock clock,
            Sequels sequels,
            Journal journal) {
        this.db = db;
        this.schedules = schedules;
        this.routines = routines;
        this.bearer = bearer;
        this.directory = directory;
        this.clock = clock;
        this.sequels = sequels;
        this.journal = journal;
    }

    @Override
    public String originKind() {
        return Schedule.ORIGIN;
    }

    @Override
    public void ended(Run run) {
        if (run.parentId() != null) {
            return;
        }
        Schedule schedule = schedules.lock(new ScheduleId(requireNonNull(run.originId())));
        Open firing = db.one(
                Open.class,
                "select id, figures, covered_before from firings where schedule_id = ? and status = 'running' and run_id = ?",
                schedule.id(),
                run.id());
        sequels.settle(run);
        String figures = firing.figures() == null || firing.figures().isEmpty() ? "" : firing.figures() + "\n\n";
        if (run.status() == RunStatus.CANCELLED) {
            record(schedule, firing.id(), Firing.Status.CANCELLED, requireNonNull(run.error()));
        } else if (run.output() == null) {
            if (schedule.routine() != null && didNothing(run)) {
                db.update("update schedules set covered_until = ? where id = ?", firing.coveredBefore(), schedule.id());
            }
            deliver(schedule, firing.id(), Firing.Status.FAILED, figures + "The run failed: " + run.error());
            if (sequels.drained(run, schedule.mandate().bounds()) && schedule.nextRun() != null) {
                stop(
                        schedule,
                        firing.id(),
                        "The budget of the run that set it is spent. Set it again yourself to go on.");
            }
        } else {
            if (schedule.routine() != null) {
                routines.named(schedule.routine()).keep(run, figures + run.output());
            }
            deliver(schedule, firing.id(), Firing.Status.COMPLETED, figures + run.output());
        }
    }

    /** Then the next slot can take the same work up without doing anything twice. */
    private boolean didNothing(Run run) {
        return journal.after(run.id(), StepKey.TASK, Integer.MAX_VALUE).stream()
                .noneMatch(step -> step.message() instanceof Message.Reply reply
                        && !reply.calls().isEmpty());
    }

    /** Also ends a schedule that has no slot left. */
    Firing record(Schedule schedule, UUID id, Firing.Status status, String result) {
        Firing firing = db.one(
                Firing.class,
                "update firings set status = ?, result = ? where id = ? returning " + Firing.COLUMNS,
                status,
                result,
                id);
        if (status != Firing.Status.SKIPPED) {
            db.update(
                    """
                    update schedules set last_result = ?, updated_at = ?,
                        status = case when status = 'active' and next_run is null then ? else status end
                    where id = ?""",
                    firing,
                    clock.instant(),
                    status == Firing.Status.FAILED ? Schedule.Status.FAILED : Schedule.Status.DONE,
                    schedule.id());
        }
        return firing;
    }

    void deliver(Schedule schedule, UUID id, Firing.Status status, String result) {
        Firing firing = record(schedule, id, status, result);
        String text =
                firing.late() ? result + "\n\n(Late: this was due " + schedule.inWords(firing.slot()) + ".)" : result;
        if (status == Firing.Status.FAILED) {
            // A job that fails every minute is heard from once a day.
            bearer.tell(
                    schedule,
                    "failed:" + directory.workspace().today(clock.instant()),
                    "Failed: " + schedule.title(),
                    text);
        } else if (schedule.status() != Schedule.Status.CANCELLED && !Bearer.NOWHERE.equals(schedule.channel())) {
            bearer.tell(schedule, id.toString(), schedule.title(), text, firing.runId());
        }
    }

    void skip(Schedule schedule, UUID id, Overlaps.Overlap overlap) {
        record(schedule, id, Firing.Status.SKIPPED, overlap.why());
        if (overlap.lasting() != null) {
            bearer.tell(
                    schedule,
                    "behind:" + overlap.lasting(),
                    "Skipped: " + schedule.title(),
                    overlap.why() + " Until that changes, it skips its slots.");
        }
    }

    /** Every later slot would meet the same refusal, so the person hears of it once. */
    void couldNotStart(Schedule schedule, UUID id, String why) {
        record(schedule, id, Firing.Status.FAILED, why);
        stop(schedule, id, why);
    }

    private void stop(Schedule schedule, UUID id, String why) {
        schedules.switchOff(schedule, Schedule.Status.FAILED, why);
        bearer.tell(
                schedule, id.toString(), "Stopped: " + schedule.title(), "It stays off until it is resumed. " + why);
    }
}
