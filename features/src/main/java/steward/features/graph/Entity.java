package steward.features.graph;

import static steward.features.records.Is.Trait.FILTER;
import static steward.features.records.Is.Trait.SEARCHED;
import static steward.features.records.Is.Trait.TITLE;
import static steward.features.records.Is.Trait.WORD;

import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import steward.domain.Default;
import steward.features.records.Is;
import steward.features.records.Kind;
import steward.features.records.Spelling;

@Kind(
        name = "entity",
        plural = "entities",
        about = "An entity is a person, company, product or idea in the knowledge graph.",
        indexed = true,
        without = {Kind.Verb.CREATE, Kind.Verb.GET})
record Entity(
        @Is(TITLE) @NotBlank @Size(max = 200) String name,

        @Is({FILTER, SEARCHED, WORD}) @Size(max = 60) @Nullable
        String type,

        @Is(SEARCHED) @Size(max = 2000) @Nullable String summary,

        @Is({FILTER, SEARCHED}) @Default("[]") @Size(max = 50)
        List<@Size(max = 60) String> tags,

        @Is(SEARCHED) @Default("[]") @Size(max = 50) List<@Size(max = 200) String> aliases) {

    List<String> names() {
        return Stream.concat(Stream.of(name), aliases.stream()).toList();
    }

    /** Keeps its name, takes the other's type and summary if it has them, and gathers the tags and names of both. */
    Entity mergedWith(Entity other) {
        return new Entity(
                name,
                other.type == null ? type : other.type,
                other.summary == null ? summary : other.summary,
                Stream.concat(tags.stream(), other.tags.stream()).toList(),
                Stream.concat(aliases.stream(), other.names().stream()).toList());
    }

    /** With no blank or repeated tag or alias. */
    Entity tidied() {
        var seen = new HashSet<>(List.of("", Spelling.key(name)));
        return new Entity(
                name.strip(),
                type == null || type.isBlank() ? null : Spelling.word(type),
                summary,
                tags.stream()
                        .map(String::strip)
                        .filter(tag -> !tag.isEmpty())
                        .distinct()
                        .toList(),
                aliases.stream()
                        .map(String::strip)
                        .filter(alias -> seen.add(Spelling.key(alias)))
                        .toList());
    }
}
