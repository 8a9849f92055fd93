package steward.features.goals;

import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Size;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.Order;
import steward.dispatch.Caller;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.domain.Default;
import steward.domain.Describe;
import steward.domain.Effect;
import steward.domain.RecordId;
import steward.features.records.Author;
import steward.features.records.Records;
import steward.features.records.Storage;
import steward.features.records.Stored;
import steward.features.snapshot.Section;

@Operations
@Order(30)
final class Plans extends Records<Plan> implements Section {
    record Mark(
            RecordId id,
            @Describe("Its number, from 1.") @Min(1) int step,
            @Default("completed") Plan.StepStatus status,
            @Size(max = 2000) @Nullable String notes) {}

    Plans(Storage storage) {
        super(Plan.class, storage);
    }

    @Override
    public String title() {
        return "Active plans";
    }

    @Override
    public List<String> lines(LocalDate today) {
        return where("status = 'active' order by updated_at desc").stream()
                .map(plan -> plan.fields().standing())
                .toList();
    }

    @Operation(
            name = "mark_plan_step",
            effect = Effect.WRITE,
            route = "POST /plans/{id}/steps",
            description = "Mark one step of a plan as completed or pending.")
    Stored<Plan> mark(Mark mark, Caller caller) {
        return update(
                mark.id(), Author.of(caller), plan -> plan.fields().withStep(mark.step(), mark.status(), mark.notes()));
    }
}
