package steward.features.schedules;

import static java.util.Objects.requireNonNullElse;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.db.Database;
import steward.dispatch.work.Outbox;
import steward.domain.Refusal;
import steward.domain.ScheduleId;
import steward.domain.Texts;
import steward.domain.run.Origin;
import steward.domain.run.RunScope;
import steward.domain.work.Work;
import steward.features.missions.StartMission;

/** Schedules' rows, and the workflow that each active one has. Every change belongs in a transaction. */
@Component
public final class Schedules {
    /** A default schedule has no workflow until this long before its slot, so an idle workspace costs Temporal nothing. */
    static final Duration ROUTINE_HEAD_START = Duration.ofMinutes(1);

    static final String SELECT = """
            select * from (
                select *, case
                    when status <> 'active' then status
                    when exists (select from firings f where f.schedule_id = s.id and f.status = 'running') then 'running'
                    when timing ->> 'cron' is null then 'pending'
                    else status end as shown_status
                from schedules s) shown""";

    /** What a new schedule does. */
    public record Job(
            String title,
            @Nullable String routine,
            @Nullable String agent,
            @Nullable String input,
            StartMission.@Nullable Start mission) {}

    private final Database db;
    private final Outbox outbox;
    private final Clock clock;

    Schedules(Database db, Outbox outbox, Clock clock) {
        this.db = db;
        this.outbox = outbox;
        this.clock = clock;
    }

    public static String titleOf(String text) {
        return Texts.shorten(text.strip().lines().findFirst().orElse("Untitled"), 60);
    }

    /** It starts out switched off. */
    public Schedule add(
            ScheduleId id, Schedule.Source origin, Job job, Timing timing, Mandate mandate, @Nullable String channel) {
        Instant now = clock.instant();
        return db.one(
                Schedule.class,
                """
                insert into schedules (id, origin, title, routine, agent, input, mission, timing, follows_workspace, status, mandate,
                    channel, created_at, updated_at)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) returning *""",
                id,
                origin,
                job.title(),
                job.routine(),
                job.agent(),
                job.input(),
                job.mission(),
                timing,
                origin == Schedule.Source.DEFAULT,
                origin == Schedule.Source.DETECTED ? Schedule.Status.DETECTED : Schedule.Status.PAUSED,
                mandate,
                channel,
                now,
                now);
    }

    Optional<Schedule> find(ScheduleId id) {
        return db.find(Schedule.class, "select * from schedules where id = ?", id);
    }

    public Schedule lock(ScheduleId id) {
        return db.find(Schedule.class, "select * from schedules where id = ? for no key update", id)
                .orElseThrow(() -> Refusal.notFound("schedule", id));
    }

    /** The schedule that started this run's tree, or whose run emitted the event that did. */
    Optional<Schedule> behind(RunScope run) {
        Origin origin = run.origin();
        return origin == null ? Optional.empty() : db.find(Schedule.class, """
                with recursive cause (id) as (
                    select ?::uuid
                    union select r.origin_id from cause
                    join trigger_firings f on f.id = cause.id join events e on e.id = f.event_id join runs r on r.id = e.root_run_id)
                select s.* from cause join schedules s using (id)""", origin.id());
    }

    /** Counts from now: the slots of a cron job that passed while it was off are not made up. */
    public Schedule switchOn(Schedule schedule) {
        Schedule active =
                set(schedule.id(), Schedule.Status.ACTIVE, schedule.timing().first(clock.instant()), null);
        attend(active);
        return active;
    }

    public Schedule switchOff(Schedule schedule, Schedule.Status status, @Nullable String why) {
        outbox.wake(schedule.id());
        return set(schedule.id(), status, null, why);
    }

    void setMandate(ScheduleId id, Mandate mandate) {
        db.update("update schedules set mandate = ? where id = ?", mandate, id);
    }

    /** Has a workflow look at the schedule, if it needs one. */
    void attend(Schedule schedule) {
        if (db.exists("select from open_work where id = ?", schedule.id())) {
            outbox.wake(schedule.id());
        } else if (needsWorkflow(schedule)) {
            String label = requireNonNullElse(
                    schedule.routine(), requireNonNullElse(schedule.timing().cron(), "once"));
            outbox.start(
                    new Work(Work.Kind.SCHEDULE, db.workspace(), schedule.id().value(), label, schedule.agent(), null));
        }
    }

    boolean needsWorkflow(Schedule schedule) {
        Instant next = schedule.nextRun();
        return next != null
                && (schedule.routine() == null || !next.isAfter(clock.instant().plus(ROUTINE_HEAD_START)));
    }

    private Schedule set(ScheduleId id, Schedule.Status status, @Nullable Instant nextRun, @Nullable String why) {
        return db.one(
                Schedule.class,
                "update schedules set status = ?, next_run = ?, stopped_because = ?, updated_at = ? where id = ? returning *",
                status,
                nextRun,
                why,
                clock.instant(),
                id);
    }
}
