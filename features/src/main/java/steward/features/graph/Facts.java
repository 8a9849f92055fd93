package steward.features.graph;

import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.domain.Describe;
import steward.domain.RecordId;
import steward.domain.Refusal;
import steward.features.records.Author;
import steward.features.records.Records;
import steward.features.records.Spelling;
import steward.features.records.Storage;
import steward.features.records.Stored;

@Component
final class Facts extends Records<Fact> {
    record Given(
            @NotBlank @Size(max = 2000) String text,

            @Describe("A URL, a document, or who said it.") @Size(max = 2000) @Nullable
            String source,

            @Describe("The id of the fact that this corrects.") @Nullable
            RecordId replaces) {}

    private final Entities entities;

    Facts(Storage storage, Entities entities) {
        super(Fact.class, storage);
        this.entities = entities;
    }

    /** Latest first, with those that still hold before those that were replaced. */
    List<Stored<Fact>> of(RecordId entity, int most) {
        return where(
                "entity_id = ? order by replaced_at desc nulls first, updated_at desc, id desc limit ?", entity, most);
    }

    /** A fact that is known already is not added again, but dated anew. Call in a transaction. */
    void add(RecordId entity, Given given, Author author) {
        String source = given.source() == null || given.source().isBlank() ? null : given.source();
        if (source == null && author.byAgent()) {
            throw Refusal.invalid(
                    "facts.source",
                    "is required. Give the URL, the document or the person that the fact comes from, or leave the fact out.");
        }
        if (given.replaces() != null) {
            retire(entity, given.replaces(), author);
        }
        var fact = new Fact(entity, given.text().strip(), source, null);
        where("entity_id = ? and replaced_at is null", entity).stream()
                .filter(known -> Spelling.key(known.fields().text()).equals(Spelling.key(fact.text())))
                .findFirst()
                .ifPresentOrElse(known -> confirm(known, source, author), () -> create(fact, author));
    }

    @Override
    protected void saved(Stored<Fact> fact, @Nullable Stored<Fact> before) {
        entities.factsChanged(fact.fields().entityId());
    }

    private void confirm(Stored<Fact> known, @Nullable String source, Author author) {
        // An agent that repeats a fact, perhaps having read it here, must not take the credit for it.
        if (source != null && (!author.byAgent() || known.fields().source() == null)) {
            update(
                    known.id(),
                    author,
                    old -> new Fact(old.fields().entityId(), old.fields().text(), source, null));
        }
        touch(known.id());
        entities.factsChanged(known.fields().entityId());
    }

    private void retire(RecordId entity, RecordId id, Author author) {
        Fact old = find(id).map(Stored::fields)
                .filter(fact -> fact.entityId().equals(entity))
                .orElseThrow(() ->
                        Refusal.invalid("facts.replaces", "is not a fact of this entity. get_entity lists them."));
        if (old.replacedAt() == null) {
            update(id, author, _ -> new Fact(entity, old.text(), old.source(), now()));
        }
    }
}
