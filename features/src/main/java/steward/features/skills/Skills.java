package steward.features.skills;

import com.fasterxml.jackson.annotation.JsonInclude;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Caller;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.domain.Describe;
import steward.domain.Effect;
import steward.domain.Refusal;
import steward.features.agents.Agents;
import steward.features.records.Author;
import steward.features.records.Records;
import steward.features.records.Slug;
import steward.features.records.Storage;
import steward.features.records.Stored;

@Operations
public final class Skills extends Records<Skill> {
    static final String LOAD = "load_skill";

    record Wanted(
            @Describe("Leave out to list your skills.") @Size(max = Slug.LONGEST) @Nullable
            String slug) {}

    /** @param instructions only of the skill that was asked for */
    record Loaded(
            String slug,
            String summary,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String instructions) {}

    private final Agents agents;

    Skills(Storage storage, Agents agents) {
        super(Skill.class, storage);
        this.agents = agents;
    }

    /** The active skills that an agent may use. */
    public List<Skill> of(String agent) {
        return where("active and (agents = '{}' or ? = any (agents)) order by slug", agent).stream()
                .map(Stored::fields)
                .toList();
    }

    public Optional<Stored<Skill>> withSlug(String slug) {
        return where("slug = ?", slug).stream().findFirst();
    }

    @Operation(
            name = LOAD,
            effect = Effect.READ,
            description = "Read the instructions of one of your skills, or list their summaries.")
    List<Loaded> load(Wanted wanted, Caller.Agent caller) {
        List<Skill> own = of(caller.run().agent());
        if (wanted.slug() == null) {
            return own.stream()
                    .map(skill -> new Loaded(skill.slug(), skill.summary(), null))
                    .toList();
        }
        Skill skill = own.stream()
                .filter(each -> each.slug().equals(wanted.slug()))
                .findFirst()
                .orElseThrow(
                        () -> Refusal.invalid("slug", "is not one of your active skills. Leave it out to list them."));
        return List.of(new Loaded(skill.slug(), skill.summary(), skill.instructions()));
    }

    @Override
    protected Skill settle(Skill wanted, @Nullable Stored<Skill> before, Author author) {
        List<String> known = before == null ? List.of() : before.fields().agents();
        if (before != null) {
            checkDeleteOrRestore(before, author);
        }
        return wanted.withAgents(wanted.agents().stream()
                .map(name -> known.contains(name)
                        ? name
                        : agents.named(name, "agents").id())
                .distinct()
                .toList());
    }

    /** Agents follow an active skill, so text that talked one agent into an edit would steer all the others. */
    @Override
    protected void checkDeleteOrRestore(Stored<Skill> skill, Author author) {
        if (author.byAgent() && skill.fields().active()) {
            throw Refusal.forbidden(
                    "Only a person can change an active skill. Create a new one for the owner to review.");
        }
    }
}
