package steward.features.wiki;

import static steward.features.records.Is.Trait.COMPUTED;
import static steward.features.records.Is.Trait.DETAIL;
import static steward.features.records.Is.Trait.FILTER;
import static steward.features.records.Is.Trait.KEY;
import static steward.features.records.Is.Trait.SEARCHED;
import static steward.features.records.Is.Trait.TITLE;

import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import steward.domain.Default;
import steward.domain.Describe;
import steward.domain.RecordId;
import steward.features.notes.Note;
import steward.features.records.Is;
import steward.features.records.Kind;
import steward.features.records.Link;
import steward.features.records.Slug;

@Kind(
        name = "wiki_entry",
        plural = "wiki_entries",
        about = "The wiki holds the business's settled knowledge; lists show summaries.",
        versioned = true,
        indexed = true)
record WikiEntry(
        @Is(KEY) @Pattern(regexp = Slug.PATTERN) @Size(max = Slug.LONGEST)
        String slug,

        @Is(TITLE) @NotBlank @Size(max = 200) String title,
        @Is(FILTER) @Default("concept") Type type,

        @Is(SEARCHED) @Describe("One line.") @NotBlank @Size(max = 300)
        String summary,

        @Is({SEARCHED, DETAIL}) @Size(max = 100_000) @Nullable
        String body,

        @Is(DETAIL) @Describe("URLs, documents or people.") @Default("[]") @Size(max = 50)
        List<@Size(max = 2000) String> sources,

        @Is(DETAIL) @Link(Note.class) @Default("[]") @Size(max = 50)
        List<RecordId> sourceNotes,

        @Is(DETAIL) @Link(WikiEntry.class) @Default("[]") @Size(max = 50)
        List<RecordId> related,

        @Describe("Set when a newer source disagrees.") @NotBlank @Size(max = 1000) @Nullable
        String staleBecause,

        @Is({COMPUTED, FILTER}) @Default("false") boolean stale) {

    enum Type {
        ENTITY,
        CONCEPT,
        SOURCE,
        SYNTHESIS
    }

    boolean saysTheSameAs(WikiEntry other) {
        return summary.equals(other.summary) && Objects.equals(body, other.body);
    }

    boolean sourced() {
        return !sourceNotes.isEmpty() || sources.stream().anyMatch(source -> !source.isBlank());
    }

    WikiEntry withStaleness(@Nullable String reason) {
        return new WikiEntry(slug, title, type, summary, body, sources, sourceNotes, related, reason, reason != null);
    }
}
