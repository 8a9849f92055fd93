package steward.features.goals;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Caller;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.dispatch.db.Listing;
import steward.dispatch.db.Page;
import steward.domain.Describe;
import steward.domain.Effect;
import steward.domain.RecordId;
import steward.features.records.Author;
import steward.features.records.Stored;

@Operations
final class GoalOperations {
    private static final Listing.Paged LATEST = new Listing.All(10, null);

    record One(RecordId id) {}

    record Report(
            RecordId id,

            @Describe("What happened.") @NotBlank @Size(max = 2000)
            String note,

            @Min(0) @Max(100) @Nullable Integer progress,
            @Size(max = 2000) @Nullable String nextAction) {}

    record Log(
            RecordId id, @Nullable Integer limit, @Nullable String cursor) implements Listing.Paged {}

    record View(@JsonUnwrapped Stored<Goal> goal, List<ProgressLog.Entry> log) {}

    private final Goals goals;
    private final ProgressLog log;

    GoalOperations(Goals goals, ProgressLog log) {
        this.goals = goals;
        this.log = log;
    }

    @Operation(
            name = "get_goal",
            effect = Effect.READ,
            route = "GET /goals/{id}",
            description = "Read one goal in full, with the latest of its log.")
    View get(One one) {
        return new View(goals.get(one.id()), log.of(one.id(), LATEST).items());
    }

    @Operation(
            name = "log_goal_progress",
            effect = Effect.WRITE,
            route = "POST /goals/{id}/log",
            description = "Add a dated entry to a goal's log, and set its progress and next action.")
    Stored<Goal> report(Report report, Caller caller) {
        Author author = Author.of(caller);
        return goals.update(report.id(), author, before -> {
            Goal goal = before.fields();
            int progress = requireNonNullElse(report.progress(), goal.progress());
            Goal advanced =
                    goal.advanced(progress, report.nextAction() == null ? goal.nextAction() : report.nextAction());
            goals.checkConsent(goal, advanced, caller);
            log.add(report.id(), progress, report.note(), author);
            return advanced;
        });
    }

    @Operation(
            name = "list_goal_log",
            effect = Effect.READ,
            route = "GET /goals/{id}/log",
            description = "List a goal's progress log, newest first.")
    Page<ProgressLog.Entry> log(Log wanted) {
        return log.of(goals.get(wanted.id()).id(), wanted);
    }
}
