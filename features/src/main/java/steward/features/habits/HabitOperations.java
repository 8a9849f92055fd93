package steward.features.habits;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Caller;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.dispatch.db.Database;
import steward.dispatch.db.Listing;
import steward.dispatch.db.Page;
import steward.domain.Effect;
import steward.domain.Refusal;
import steward.domain.Role;
import steward.domain.ScheduleId;
import steward.domain.Texts;
import steward.features.records.Author;
import steward.features.schedules.Schedule;
import steward.features.schedules.Schedules;
import steward.features.skills.Skills;

@Operations
final class HabitOperations {
    static final String ACCEPT = "accept_habit";

    record One(ScheduleId id) {}

    record Filter(
            Habit.@Nullable Status status,
            @Nullable Integer limit,
            @Nullable String cursor) implements Listing.Paged {}

    private final Database db;
    private final Schedules schedules;
    private final Skills skills;

    HabitOperations(Database db, Schedules schedules, Skills skills) {
        this.db = db;
        this.schedules = schedules;
        this.skills = skills;
    }

    @Operation(
            name = "list_habits",
            effect = Effect.READ,
            role = Role.OWNER,
            route = "GET /habits",
            description = "List the repeated requests that Steward has offered to schedule, newest first.")
    Page<Habit> list(Filter filter, Caller.Person owner) {
        return new Listing("select * from habits")
                .where("status = ?", filter.status())
                .page(db, Habit.class, filter, Habit::id);
    }

    @Operation(
            name = ACCEPT,
            effect = Effect.OWNER,
            role = Role.OWNER,
            route = "POST /habits/{id}/accept",
            description = "Switch on a habit's schedule, and create its skill.")
    Habit accept(One one, Caller.Person owner) {
        return decide(one.id(), Habit.Status.ACCEPTED, habit -> {
            schedules.switchOn(schedules.lock(habit.id()));
            db.update(
                    "update habits set skill_id = ? where id = ?",
                    skills.create(habit.skill(), Author.of(owner)).id(),
                    habit.id());
        });
    }

    @Operation(
            name = "decline_habit",
            effect = Effect.OWNER,
            role = Role.OWNER,
            route = "POST /habits/{id}/decline",
            description = "Cancel a habit's schedule. It is not suggested again.")
    Habit decline(One one, Caller.Person owner) {
        return decide(
                one.id(),
                Habit.Status.DECLINED,
                habit -> schedules.switchOff(schedules.lock(habit.id()), Schedule.Status.CANCELLED, null));
    }

    private Habit decide(ScheduleId id, Habit.Status decision, Consumer<Habit> carryOut) {
        Habit habit = db.find(Habit.class, "select * from habits where id = ? for update", id)
                .orElseThrow(() -> Refusal.notFound("habit", id));
        if (habit.status() == Habit.Status.DETECTED) {
            carryOut.accept(habit);
        } else if (habit.status() != decision) {
            throw Refusal.conflict(
                    "This habit was " + Texts.word(habit.status()) + " already. Set or delete its schedule instead.");
        }
        return db.one(Habit.class, "update habits set status = ? where id = ? returning *", decision, id);
    }
}
