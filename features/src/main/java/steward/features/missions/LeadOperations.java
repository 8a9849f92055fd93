package steward.features.missions;

import static java.util.stream.Collectors.joining;

import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Caller;
import steward.dispatch.Json;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.dispatch.db.Database;
import steward.domain.Describe;
import steward.domain.Effect;
import steward.domain.MissionId;
import steward.domain.Refusal;
import steward.domain.mission.Progress;
import steward.domain.mission.Target;

/** The tools with which a lead keeps its own mission's plan. */
@Operations
final class LeadOperations {
    record Plan(
            @Describe("The steps, in a few lines.") @NotBlank @Size(max = 10_000)
            String plan,

            @Describe(
                    "Numbers that, once all are reached, mean that the whole goal is met. Leave out to keep the current ones.")
            @Size(max = 10)
            @Nullable
            List<Target> targets) {}

    record Reported(
            @Describe("The target's description.") String target,
            @Min(0) long current) {}

    record Claim(
            @Describe("What shows that the goal is met.") @NotBlank @Size(max = 2000)
            String reason) {}

    record Standing(List<Progress> targets, String note) {}

    private final Database db;
    private final Missions missions;
    private final Measurements measurements;

    LeadOperations(Database db, Missions missions, Measurements measurements) {
        this.db = db;
        this.missions = missions;
        this.measurements = measurements;
    }

    @Operation(
            name = "set_plan",
            effect = Effect.WRITE,
            description = "Store the mission's plan and its measurable targets.")
    Standing setPlan(Plan plan, Caller.Agent caller) {
        Mission mission = ledBy(caller);
        List<Mission.Tracked> targets = plan.targets() == null || mission.ownersTargets()
                ? mission.targets()
                : plan.targets().stream()
                        .map(target -> new Mission.Tracked(target, reportedFor(mission, target)))
                        .toList();
        db.update(
                "update missions set plan = ?, targets = ? where id = ?",
                plan.plan(),
                Json.tree(targets),
                mission.id());
        return standing(
                mission,
                mission.ownersTargets()
                        ? "The plan is stored. The targets are the owner's, and stay as they are."
                        : "The plan is stored.");
    }

    @Operation(
            name = "report_progress",
            effect = Effect.WRITE,
            description =
                    "Give your figure for a target whose measure is 'reported'. The owner sees that it is only your word.")
    Standing report(Reported reported, Caller.Agent caller) {
        Mission mission = ledBy(caller);
        Predicate<Mission.Tracked> meant = tracked -> tracked.target().measure() == Target.Measure.REPORTED
                && tracked.target().description().equals(reported.target());
        if (mission.targets().stream().noneMatch(meant)) {
            throw Refusal.invalid(
                    "target",
                    "must be the exact description of a target whose measure is 'reported'. The others are counted from records.");
        }
        db.update(
                "update missions set targets = ? where id = ?",
                Json.tree(mission.targets().stream()
                        .map(tracked -> meant.test(tracked)
                                ? new Mission.Tracked(tracked.target(), reported.current())
                                : tracked)
                        .toList()),
                mission.id());
        return standing(mission, "Stored.");
    }

    @Operation(
            name = "complete_mission",
            effect = Effect.WRITE,
            description = "Say that the whole goal is met. The mission ends after your answer.")
    Standing complete(Claim claim, Caller.Agent caller) {
        Mission mission = ledBy(caller);
        List<Progress> unmet = Mission.unmetCounted(measurements.progress(mission));
        if (!unmet.isEmpty()) {
            throw Refusal.conflict("The records show that the goal is not met. "
                    + unmet.stream().map(Progress::inWords).collect(joining("; ")));
        }
        db.update("update missions set claimed_complete = ? where id = ?", claim.reason(), mission.id());
        return standing(mission, "The mission will end after your answer.");
    }

    private Mission ledBy(Caller.Agent caller) {
        MissionId mission = caller.run().missionId();
        if (mission == null || caller.run().parentId() != null || caller.run().origin() != null) {
            throw Refusal.forbidden("Only the lead of a mission can do this.");
        }
        return missions.lockOpen(mission);
    }

    private Standing standing(Mission mission, String note) {
        return new Standing(measurements.progress(missions.get(mission.id())), note);
    }

    private static @Nullable Long reportedFor(Mission mission, Target target) {
        return mission.targets().stream()
                .filter(tracked -> tracked.target().description().equals(target.description()))
                .findAny()
                .map(Mission.Tracked::reported)
                .orElse(null);
    }
}
