package steward.features.graph;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;
import steward.domain.RecordId;
import steward.domain.Refusal;
import steward.features.records.Author;
import steward.features.records.Records;
import steward.features.records.Spelling;
import steward.features.records.Storage;
import steward.features.records.Stored;

@Component
final class Entities extends Records<Entity> {
    private final ObjectProvider<StarterFramework> starter;

    Entities(Storage storage, ObjectProvider<StarterFramework> starter) {
        super(Entity.class, storage);
        this.starter = starter;
    }

    /** Creates the entity, or merges it into the one that has any of its names. Call in a transaction. */
    Stored<Entity> save(Entity given, Author author) {
        lock("names");
        List<Stored<Entity>> known = called(given.names());
        if (known.size() > 1) {
            throw Refusal.conflict("These names belong to different entities: "
                    + known.stream()
                            .map(entity -> "'" + entity.fields().name() + "'")
                            .collect(joining(", "))
                    + ". Save each by its own names, or delete one of them first.");
        }
        return known.isEmpty()
                ? create(given, author)
                : update(known.getFirst().id(), author, old -> old.fields().mergedWith(given));
    }

    /** Its facts count as a part of it, in searches and for its age. */
    void factsChanged(RecordId id) {
        touch(id);
    }

    @Override
    protected void prepare() {
        starter.getObject().install();
    }

    @Override
    protected Optional<Stored<Entity>> named(String name) {
        return called(List.of(name)).stream().findFirst();
    }

    @Override
    protected Entity settle(Entity wanted, @Nullable Stored<Entity> before, Author author) {
        return wanted.tidied();
    }

    @Override
    protected void saved(Stored<Entity> entity, @Nullable Stored<Entity> before) {
        db.update("delete from entity_names where entity_id = ?", entity.id());
        for (String name : entity.deletedAt() == null ? entity.fields().names() : List.<String>of()) {
            if (db.update(
                            "insert into entity_names (key, entity_id) values (?, ?) on conflict do nothing",
                            Spelling.key(name),
                            entity.id())
                    == 0) {
                throw Refusal.conflict(
                        "The name '" + name + "' belongs to another entity. Rename or delete that one first.");
            }
        }
    }

    @Override
    protected List<String> moreText(RecordId id) {
        return db.list(
                String.class,
                "select text from facts where entity_id = ? and deleted_at is null and replaced_at is null order by id",
                id);
    }

    private List<Stored<Entity>> called(List<String> names) {
        return where(
                "id in (select entity_id from entity_names where key = any (?::text[])) order by id",
                names.stream().map(Spelling::key).toList());
    }
}
