package steward.features.graph;

import static steward.features.records.Is.Trait.FILTER;
import static steward.features.records.Is.Trait.TITLE;
import static steward.features.records.Is.Trait.WORD;

import org.jspecify.annotations.Nullable;
import steward.domain.RecordId;
import steward.features.records.Is;
import steward.features.records.Kind;
import steward.features.records.Link;

@Kind(
        name = "relation",
        plural = "relations",
        about = "A relation joins two entities.",
        without = {Kind.Verb.CREATE, Kind.Verb.GET, Kind.Verb.UPDATE})
record Relation(
        @Is(FILTER) @Link(value = Entity.class, part = true) RecordId from,
        @Is(FILTER) @Link(value = Entity.class, part = true) RecordId to,
        @Is({TITLE, FILTER, WORD}) String type,
        double weight,
        @Nullable String evidence) {}
