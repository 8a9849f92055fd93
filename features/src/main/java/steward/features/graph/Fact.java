package steward.features.graph;

import static steward.features.records.Is.Trait.COMPUTED;
import static steward.features.records.Is.Trait.FILTER;
import static steward.features.records.Is.Trait.TITLE;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import steward.domain.RecordId;
import steward.features.records.Is;
import steward.features.records.Kind;
import steward.features.records.Link;

/** Its text never changes, so that it stays what its source said. A correction is a new fact that replaces it. */
@Kind(
        name = "fact",
        plural = "facts",
        about = "A fact is a dated, sourced statement about an entity.",
        without = {Kind.Verb.CREATE, Kind.Verb.GET, Kind.Verb.UPDATE})
record Fact(
        @Is(FILTER) @Link(value = Entity.class, part = true) RecordId entityId,
        @Is(TITLE) String text,
        @Nullable String source,
        @Is(COMPUTED) @Nullable Instant replacedAt) {}
