package steward.features.goals;

import static steward.features.records.Is.Trait.AGREED;
import static steward.features.records.Is.Trait.DETAIL;
import static steward.features.records.Is.Trait.FILTER;
import static steward.features.records.Is.Trait.OWNERS;
import static steward.features.records.Is.Trait.RANGE;
import static steward.features.records.Is.Trait.SEARCHED;
import static steward.features.records.Is.Trait.TITLE;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import steward.domain.Default;
import steward.domain.Describe;
import steward.domain.Texts;
import steward.features.records.Is;
import steward.features.records.Kind;

@Kind(
        name = "goal",
        plural = "goals",
        about = "A goal is an outcome that the business works towards.",
        without = Kind.Verb.GET)
public record Goal(
        @Is({TITLE, AGREED}) @NotBlank @Size(max = 200) String title,

        @Is({SEARCHED, DETAIL, AGREED}) @Size(max = 10_000) @Nullable
        String description,

        @Is({FILTER, AGREED}) @Default("active") Status status,

        @Describe("5 is highest.") @Default("3") @Min(1) @Max(5)
        int priority,

        @Default("0") @Min(0) @Max(100) int progress,
        @Is(RANGE) @Nullable LocalDate targetDate,
        @Is(AGREED) @Size(max = 2000) @Nullable String successCriteria,
        @Is(AGREED) @Size(max = 2000) @Nullable String nextAction,
        @Is({OWNERS, FILTER}) @Default("false") boolean pursueUnasked) {

    public enum Status {
        ACTIVE,
        PAUSED,
        COMPLETED,
        ARCHIVED
    }

    /** In one line, such as "Hire: 20%, due 2030-01-31 (overdue). Next: Post the job". */
    String standing(LocalDate today) {
        String due = targetDate == null ? "" : ", due " + targetDate + (targetDate.isBefore(today) ? " (overdue)" : "");
        return Texts.shorten(title, 100) + ": " + progress + "%" + due
                + (nextAction == null ? "" : ". Next: " + nextAction);
    }

    Goal advanced(int newProgress, @Nullable String newAction) {
        return new Goal(
                title,
                description,
                status,
                priority,
                newProgress,
                targetDate,
                successCriteria,
                newAction,
                pursueUnasked);
    }
}
