package steward.features.skills;

import static steward.features.records.Is.Trait.AGREED;
import static steward.features.records.Is.Trait.DETAIL;
import static steward.features.records.Is.Trait.FILTER;
import static steward.features.records.Is.Trait.KEY;
import static steward.features.records.Is.Trait.OWNERS;
import static steward.features.records.Is.Trait.SEARCHED;
import static steward.features.records.Is.Trait.TITLE;

import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.util.List;
import steward.domain.Default;
import steward.domain.Describe;
import steward.features.records.Is;
import steward.features.records.Kind;
import steward.features.records.Slug;

@Kind(
        name = "skill",
        plural = "skills",
        about = "A skill is instructions for a recurring job. Agents use it once an owner makes it active.",
        versioned = true)
public record Skill(
        @Is({KEY, SEARCHED, AGREED}) @Pattern(regexp = Slug.PATTERN) @Size(max = Slug.LONGEST)
        String slug,

        @Is({TITLE, AGREED}) @NotBlank @Size(max = 200) String name,

        @Is({SEARCHED, AGREED}) @Describe("One line: when to use it.") @NotBlank @Size(max = 300)
        String summary,

        @Is({DETAIL, AGREED}) @NotBlank @Size(max = 50_000) String instructions,

        @Is({FILTER, AGREED}) @Describe("Those that may use it; none means all.") @Default("[]") @Size(max = 100)
        List<String> agents,

        @Is({OWNERS, FILTER}) @Default("false") boolean active) {

    public Skill withActive(boolean isActive) {
        return new Skill(slug, name, summary, instructions, agents, isActive);
    }

    Skill withAgents(List<String> ids) {
        return new Skill(slug, name, summary, instructions, ids, active);
    }
}
