package steward.features.schedules;

import static java.util.Objects.requireNonNullElse;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Size;
import java.time.Clock;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Caller;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.dispatch.db.Database;
import steward.domain.Describe;
import steward.domain.Effect;
import steward.domain.Refusal;
import steward.domain.ScheduleId;
import steward.domain.budget.Budget;
import steward.domain.run.Bounds;
import steward.domain.run.Ceiling;
import steward.features.missions.StartMission;

@Operations
final class EditSchedule {
    private static final String EVERY_CHANNEL = "all";

    record Edit(
            ScheduleId id,
            @Size(min = 1, max = 100) @Nullable String title,
            @Nullable String agent,

            @Describe("The task, or a reminder's text.") @Size(max = SetSchedule.LONGEST_INPUT) @Nullable
            String input,

            @Describe(ScheduleChecks.ONLY_PEOPLE) StartMission.@Nullable Start mission,
            @Describe(When.CRON) @Size(max = 500) @Nullable String cron,
            @Describe(When.AT) @Size(max = 100) @Nullable String at,

            @Describe(When.DELAY) @Min(0) @Max(When.LONGEST_DELAY) @Nullable
            Long delaySeconds,

            @Nullable ZoneId timeZone,

            @Describe("Where results go, such as telegram; or all, or none.") @Nullable
            String channel,

            @Describe(ScheduleChecks.ONLY_PEOPLE) @Nullable Budget budget,
            @Describe(ScheduleChecks.ONLY_PEOPLE) @Nullable Ceiling allow,
            @Describe(ScheduleChecks.ONLY_PEOPLE) @Nullable Boolean rehearsal)
            implements When {}

    private final Database db;
    private final Schedules schedules;
    private final Steering steering;
    private final ScheduleChecks checks;
    private final Clock clock;

    EditSchedule(Database db, Schedules schedules, Steering steering, ScheduleChecks checks, Clock clock) {
        this.db = db;
        this.schedules = schedules;
        this.steering = steering;
        this.checks = checks;
        this.clock = clock;
    }

    @Operation(
            name = "update_schedule",
            effect = Effect.WRITE,
            route = "PATCH /schedules/{id}",
            description =
                    "Change the text or the time of a reminder or schedule. Fields that are left out stay as they are.")
    ScheduleView update(Edit edit, Caller caller) {
        Schedule old = steering.lock(edit.id(), caller);
        check(edit, old, caller);
        Bounds bounds = old.mandate().bounds();
        Mandate mandate = old.mandate()
                .with(
                        edit.allow() == null ? bounds.allow() : Ceiling.effectOf(edit.allow()),
                        requireNonNullElse(edit.rehearsal(), bounds.rehearsal()),
                        edit.budget() == null ? bounds.budget() : edit.budget());
        String agent = edit.agent() == null && edit.budget() == null
                ? old.agent()
                : checks.agent(
                        requireNonNullElse(edit.agent(), old.agent()),
                        mandate.bounds().budgetIfSet());
        return steering.setToWork(old, agent, caller, () -> save(edit, old, agent, mandate));
    }

    private void check(Edit edit, Schedule old, Caller caller) {
        ScheduleChecks.onlyPeople("mission", old.mission(), caller);
        ScheduleChecks.onlyPeople("budget", edit.budget(), caller);
        ScheduleChecks.onlyPeople("allow", edit.allow(), caller);
        ScheduleChecks.onlyPeople("rehearsal", edit.rehearsal(), caller);
        if (old.mission() != null) {
            SetSchedule.refuseBesideMission(edit.agent(), edit.input(), edit.budget(), edit.allow(), edit.rehearsal());
            Optional.ofNullable(edit.mission()).ifPresent(checks::mission);
        } else {
            ScheduleChecks.absent("mission", edit.mission(), "this schedule starts no mission.");
        }
        if (old.agent() == null) {
            ScheduleChecks.absent("agent", edit.agent(), "no agent runs for this schedule.");
            ScheduleChecks.absent("budget", edit.budget(), "no agent runs for this schedule.");
        }
        if (old.routine() != null) {
            ScheduleChecks.absent("at", edit.at(), "a default schedule takes a cron line.");
            ScheduleChecks.absent("delay_seconds", edit.delaySeconds(), "a default schedule takes a cron line.");
        }
        if (edit.input() != null && edit.input().isBlank()) {
            throw Refusal.invalid("input", "must not be blank.");
        }
    }

    private Schedule save(Edit edit, Schedule old, @Nullable String agent, Mandate mandate) {
        ZoneId zone = requireNonNullElse(edit.timeZone(), old.timing().timeZone());
        Timing timing = edit.namesATime()
                ? edit.timing(zone, clock.instant())
                : old.timing().in(zone);
        String channel = edit.channel() == null
                ? old.channel()
                : edit.channel().equals(EVERY_CHANNEL) ? null : checks.channel(edit.channel());
        Schedule saved = db.one(
                Schedule.class,
                """
                update schedules set title = ?, agent = ?, input = coalesce(?, input), mission = coalesce(?::json, mission), timing = ?,
                    follows_workspace = ?, mandate = ?, channel = ?, updated_at = ?
                where id = ? returning *""",
                title(edit, old),
                agent,
                edit.input(),
                edit.mission(),
                timing,
                old.followsWorkspace() && edit.timeZone() == null,
                mandate,
                channel,
                clock.instant(),
                old.id());
        // With its timing unchanged, a slot that is due this moment stays due.
        boolean retimed = !timing.equals(old.timing()) && (edit.namesATime() || old.nextRun() != null);
        boolean held = old.status() == Schedule.Status.PAUSED || old.status() == Schedule.Status.DETECTED;
        return retimed && !held ? schedules.switchOn(saved) : saved;
    }

    /** A title that was taken from the text follows the text. */
    private static String title(Edit edit, Schedule old) {
        String before = old.mission() == null ? old.input() : old.mission().goal();
        String after = edit.mission() == null ? edit.input() : edit.mission().goal();
        boolean follows = before != null && old.title().equals(Schedules.titleOf(before));
        return requireNonNullElse(edit.title(), follows && after != null ? Schedules.titleOf(after) : old.title());
    }
}
