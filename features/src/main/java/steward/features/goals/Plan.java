package steward.features.goals;

import static steward.features.records.Is.Trait.DETAIL;
import static steward.features.records.Is.Trait.FILTER;
import static steward.features.records.Is.Trait.SEARCHED;
import static steward.features.records.Is.Trait.TITLE;

import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import steward.domain.Default;
import steward.domain.RecordId;
import steward.domain.Refusal;
import steward.features.records.Is;
import steward.features.records.Kind;
import steward.features.records.Link;

@Kind(name = "plan", plural = "plans", about = "A plan is ordered steps, often towards a goal.")
record Plan(
        @Is(TITLE) @NotBlank @Size(max = 200) String title,

        @Is({SEARCHED, DETAIL}) @Size(max = 10_000) @Nullable
        String description,

        @Is(FILTER) @Default("active") Status status,
        @Is(FILTER) @Link(Goal.class) @Nullable RecordId goalId,
        @Default("[]") @Size(max = 100) List<Step> steps) {

    enum Status {
        ACTIVE,
        COMPLETED,
        CANCELLED,
        ARCHIVED
    }

    enum StepStatus {
        PENDING,
        COMPLETED
    }

    record Step(
            @NotBlank @Size(max = 1000) String text,
            @Size(max = 2000) @Nullable String notes,
            @Default("pending") StepStatus status) {}

    String standing() {
        long done = steps.stream()
                .filter(step -> step.status() == StepStatus.COMPLETED)
                .count();
        return title + ": " + done + " of " + steps.size() + " steps done";
    }

    /** Finishing the last open step completes an active plan, and reopening a step reopens a completed one. */
    Plan withStep(int number, StepStatus stepStatus, @Nullable String notes) {
        if (number > steps.size()) {
            throw Refusal.invalid("step", "this plan has " + steps.size() + " steps, counted from 1.");
        }
        var changed = new ArrayList<>(steps);
        Step step = steps.get(number - 1);
        changed.set(number - 1, new Step(step.text(), notes == null ? step.notes() : notes, stepStatus));
        Status next = switch (status) {
            case ACTIVE, COMPLETED ->
                changed.stream().allMatch(each -> each.status() == StepStatus.COMPLETED)
                        ? Status.COMPLETED
                        : Status.ACTIVE;
            case CANCELLED, ARCHIVED -> status;
        };
        return new Plan(title, description, next, goalId, changed);
    }
}
