package steward.domain.mission;

import org.jspecify.annotations.Nullable;

/** @param current null when the measure is the agent's word and it has given none */
public record Progress(
        String description,
        Target.Measure measure,
        long goal,
        @Nullable Long current,
        String source) {
    public static Progress of(Target target, @Nullable Long current) {
        return new Progress(
                target.description(),
                target.measure(),
                target.goal(),
                current,
                target.measure() == Target.Measure.REPORTED ? "reported by the agent" : "counted from records");
    }

    public boolean met() {
        return current != null && current >= goal;
    }

    public String inWords() {
        return description + ": "
                + (current == null ? "no data, goal " + goal : current + " of " + goal + " (" + source + ")");
    }
}
