package steward.features.records;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Audit;
import steward.dispatch.Json;
import steward.dispatch.db.Database;
import steward.dispatch.db.Listing;
import steward.dispatch.db.Page;
import steward.domain.RecordId;
import steward.domain.Refusal;
import steward.domain.Texts;
import tools.jackson.databind.node.ObjectNode;

/**
 * The records of one kind, in the workspace in scope: create, read, update, delete and restore, written once. A kind is
 * a bean that extends this, and overrides {@link #settle} and {@link #saved} if it has rules of its own.
 */
public abstract class Records<F extends Record> {
    protected final Database db;
    final Shape<F> shape;
    final Table<F> table;
    private final Integrity integrity;
    private final Storage storage;

    protected Records(Class<F> type, Storage storage) {
        this.storage = storage;
        db = storage.db();
        shape = new Shape<>(type);
        table = new Table<>(shape, db);
        integrity = new Integrity(shape, db);
    }

    /**
     * The kind's rules: refuses these fields, or returns them as they are to be stored.
     *
     * @param before null for a new record
     */
    protected F settle(F wanted, @Nullable Stored<F> before, Author author) {
        return wanted;
    }

    /** Called in the transaction of each create and edit. */
    protected void saved(Stored<F> after, @Nullable Stored<F> before) {}

    /** Called before a record is deleted or restored. It may refuse. */
    protected void checkDeleteOrRestore(Stored<F> record, Author author) {}

    public final Optional<Stored<F>> find(RecordId id) {
        return where("id = ?", id).stream().findFirst();
    }

    public final Stored<F> get(RecordId id) {
        return find(id).orElseThrow(() -> notFound(id));
    }

    /** The id that some text gives: an id itself, or the value of the kind's key. */
    public final RecordId idOf(String text) {
        try {
            return new RecordId(UUID.fromString(text));
        } catch (IllegalArgumentException _) {
            return shape.with(Is.Trait.KEY).stream()
                    .flatMap(key -> where(key.column() + " = ?", text).stream())
                    .map(Stored::id)
                    .findFirst()
                    .orElseThrow(() -> notFound(Texts.shorten(text, 80)));
        }
    }

    public final Stored<F> create(F fields, Author author) {
        return db.transaction(() -> insert(fields, author, null));
    }

    /** With a key that was used before, returns that first record, even if it has been deleted since. */
    public final Stored<F> createOnce(String key, F fields, Author author) {
        return db.transaction(() -> {
            lock("once " + key);
            return table.select("once_key = ?", key).stream().findFirst().orElseGet(() -> insert(fields, author, key));
        });
    }

    /** The change sees the latest version and holds it, so that no concurrent edit is lost. If it changes nothing, nothing is written. */
    public final Stored<F> update(RecordId id, Author author, Function<Stored<F>, F> change) {
        return db.transaction(() -> {
            Stored<F> before = held(id, table.visible);
            F fields = checked(change.apply(before), before, author);
            if (fields.equals(before.fields())) {
                return before;
            }
            if (shape.kind.versioned()) {
                table.keepVersion(before);
            }
            Stored<F> after = table.replace(id, fields, author, now());
            saved(after, before);
            return announced("update", after, author);
        });
    }

    public final Stored<F> delete(RecordId id, Author author) {
        return db.transaction(() -> {
            checkDeleteOrRestore(held(id, "deleted_at is null"), author);
            return announced("delete", table.setDeleted(id, now()), author);
        });
    }

    public final Stored<F> restore(RecordId id, Author author) {
        return db.transaction(() -> {
            Stored<F> record = held(id, "true");
            if (record.deletedAt() == null) {
                return record;
            }
            checkDeleteOrRestore(record, author);
            integrity.checkUnique(Json.object(), shape.json(record.fields()));
            return announced("restore", table.setDeleted(id, null), author);
        });
    }

    /** Newest first, beginning with the present one. */
    public final Page<Stored<F>> versions(RecordId id, Listing.Paged paged) {
        int limit = Listing.limit(paged);
        Stored<F> present = get(id);
        int before = paged.cursor() == null ? Integer.MAX_VALUE : Listing.cursor(paged.cursor(), Integer::valueOf);
        return Listing.cut(
                Stream.concat(Stream.of(present), table.versions(id, before, limit + 1).stream())
                        .filter(version -> version.version() < before)
                        .toList(),
                limit,
                Stored::version);
    }

    /** @param condition over the visible row {@code r}; it may go on with an order and a limit */
    protected final List<Stored<F>> where(String condition, @Nullable Object... values) {
        return table.select(table.visible + " and " + condition, values);
    }

    /** Holds a lock of this kind and workspace until the transaction ends. */
    protected final void lock(String name) {
        db.lock(String.join(" ", db.workspace().toString(), shape.kind.name(), name));
    }

    protected final Instant now() {
        return storage.clock().instant();
    }

    private Stored<F> insert(F wanted, Author author, @Nullable String onceKey) {
        Stored<F> record = table.insert(checked(wanted, null, author), author, now(), onceKey);
        saved(record, null);
        return announced("create", record, author);
    }

    private F checked(F wanted, @Nullable Stored<F> before, Author author) {
        ObjectNode fields = shape.json(settle(wanted, before, author));
        F valid = shape.read(fields);
        integrity.check(before == null ? Json.object() : shape.json(before.fields()), fields);
        return valid;
    }

    private Stored<F> held(RecordId id, String condition) {
        return table.select("id = ? and " + condition + " for no key update of r", id).stream()
                .findFirst()
                .orElseThrow(() -> notFound(id));
    }

    /** The dispatcher audits what people and agents do. */
    private Stored<F> announced(String verb, Stored<F> record, Author author) {
        if (author.source() == Audit.Source.SYSTEM) {
            storage.audit().recordOwn(verb + "_" + shape.kind.name(), record.id(), null);
        }
        return record;
    }

    private Refusal notFound(Object id) {
        return Refusal.notFound(shape.noun(), id);
    }
}
