package steward.features.skills;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;
import steward.dispatch.runs.Background;
import steward.dispatch.runs.Run;
import steward.dispatch.runs.Runs;
import steward.domain.Role;

/** Tells an agent which skills it has. One that cannot load them is told nothing, and its runs pay no statement. */
@Component
final class SkillSummaries implements Background {
    private static final int SHOWN = 20;

    private final Skills skills;
    private final Runs runs;

    SkillSummaries(Skills skills, Runs runs) {
        this.skills = skills;
        this.runs = runs;
    }

    @Override
    public Optional<String> forRun(Run run) {
        if (run.role() == Role.GUEST || !runs.prefixOf(run).grants(Skills.LOAD)) {
            return Optional.empty();
        }
        List<Skill> own = skills.of(run.agent());
        String more = own.size() > SHOWN ? "\n" + Skills.LOAD + " with no slug lists the rest." : "";
        return own.isEmpty()
                ? Optional.empty()
                : Optional.of(own.stream()
                        .limit(SHOWN)
                        .map(skill -> "\n- " + skill.slug() + ": " + skill.summary())
                        .collect(joining("", "Your skills, which " + Skills.LOAD + " reads in full:", more)));
    }
}
