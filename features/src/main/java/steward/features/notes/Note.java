package steward.features.notes;

import static steward.features.records.Is.Trait.DETAIL;
import static steward.features.records.Is.Trait.FILTER;
import static steward.features.records.Is.Trait.SEARCHED;
import static steward.features.records.Is.Trait.TITLE;

import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;
import steward.domain.Default;
import steward.domain.RecordId;
import steward.domain.Texts;
import steward.features.records.Is;
import steward.features.records.Kind;
import steward.features.records.Link;
import steward.features.records.Ref;

/** @param agent whose note it is: by default, the agent that wrote it */
@Kind(
        name = "note",
        plural = "notes",
        about = "Notes keep briefings, findings and ideas for people and other agents.",
        indexed = true)
public record Note(
        @Is(TITLE) @NotBlank @Size(max = 200) String title,

        @Is({SEARCHED, DETAIL}) @NotBlank @Size(max = Note.LONGEST_BODY)
        String body,

        @Is(FILTER) @Nullable Type type,
        @Is(FILTER) @Default("inbox") Status status,
        @Is(FILTER) @Size(max = 80) @Nullable String agent,
        @Nullable Ref about,
        @Link(Note.class) @Default("[]") @Size(max = 50) List<RecordId> related) {

    public static final int LONGEST_BODY = 100_000;

    public enum Type {
        BRIEFING,
        ANALYSIS,
        RESEARCH,
        IDEA
    }

    public enum Status {
        INBOX,
        PROCESSING,
        DONE,
        ARCHIVED
    }

    /** A new note, with a title and a body cut to what a note can hold. */
    public static Note of(String title, String body, Type type, @Nullable String agent) {
        return new Note(
                Texts.shorten(title, 200),
                Texts.shorten(body, LONGEST_BODY),
                type,
                Status.INBOX,
                agent,
                null,
                List.of());
    }

    Note keptFor(@Nullable String owner) {
        return new Note(title, body, type, status, owner, about, related);
    }
}
