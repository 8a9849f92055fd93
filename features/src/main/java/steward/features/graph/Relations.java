package steward.features.graph;

import static java.util.Objects.requireNonNullElse;

import jakarta.validation.constraints.DecimalMax;
import jakarta.validation.constraints.DecimalMin;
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
final class Relations extends Records<Relation> {
    private static final double USUAL_WEIGHT = 0.7;

    record Given(
            @Describe("An entity's name or id.") @NotBlank @Size(max = 200)
            String from,

            @Describe("Such as works_at.") @NotBlank @Size(max = 60)
            String type,

            @NotBlank @Size(max = 200) String to,
            @DecimalMin("0") @DecimalMax("1") @Nullable Double weight,

            @Describe("Its source.") @NotBlank @Size(max = 2000) @Nullable
            String evidence) {}

    /** A relation as it reads, by the names of its ends. */
    record Edge(
            RecordId id,
            String from,
            String type,
            String to,
            double weight,
            @Nullable String evidence) {}

    private final Entities entities;

    Relations(Storage storage, Entities entities) {
        super(Relation.class, storage);
        this.entities = entities;
    }

    /** There is one for each from, to and type: saving it again changes it, or brings it back. Call in a transaction. */
    Stored<Relation> save(Given given, Author author) {
        if (given.evidence() == null && author.byAgent()) {
            throw Refusal.invalid("evidence", "is required. Say where you learnt of this relation.");
        }
        RecordId from = entities.idOf(given.from());
        RecordId to = entities.idOf(given.to());
        if (from.equals(to)) {
            throw Refusal.invalid("to", "is the same entity as 'from'. Name another.");
        }
        String type = Spelling.word(given.type());
        lock(from + " " + to);
        RecordId known = db.find(
                        RecordId.class,
                        "select id from relations where (\"from\", \"to\", type) = (?, ?, ?)",
                        from,
                        to,
                        type)
                .orElse(null);
        if (known == null) {
            return create(
                    new Relation(from, to, type, requireNonNullElse(given.weight(), USUAL_WEIGHT), given.evidence()),
                    author);
        }
        restore(known, author);
        return update(
                known,
                author,
                old -> new Relation(
                        from,
                        to,
                        type,
                        requireNonNullElse(given.weight(), old.fields().weight()),
                        given.evidence() == null
                                        || (author.byAgent() && old.fields().evidence() != null)
                                ? old.fields().evidence()
                                : given.evidence()));
    }

    /** From either end, strongest first. */
    List<Edge> of(RecordId entity, int most) {
        return db.list(Edge.class, """
                select r.id, f.name as "from", r.type, t.name as "to", weight, evidence
                from relations r join entities f on f.id = r."from" join entities t on t.id = r."to"
                where (r."from" = ? or r."to" = ?) and coalesce(r.deleted_at, f.deleted_at, t.deleted_at) is null
                order by weight desc, r.id limit ?""", entity, entity, most);
    }

    @Override
    protected void prepare() {
        entities.prepare();
    }
}
