package steward.features.search;

import com.google.common.util.concurrent.Striped;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import steward.dispatch.db.Database;

/** Pays off the vectors that are owed. No transaction is open while a model works, and a repeat changes nothing. */
@Component
final class Backlog {
    private static final int BATCH = 16;
    private static final String OWED = """
            select id, p.kind, heading, text from (
                select passage_id from embeddings where vector is null and model = ? %s limit %d) e,
            lateral (select * from passages where id = e.passage_id offset 0) p""";
    private static final String OLDEST = OWED.formatted("order by bulk, passage_id", BATCH);
    private static final String SOUGHT = "and not bulk and kind = any (?::text[]) and audience = any (?::text[])";
    private static final String NEWEST_SOUGHT = OWED.formatted(SOUGHT + " order by passage_id desc", BATCH);

    /** About the least that a passage takes. */
    private static final Duration EACH = Duration.ofMillis(10);

    private record Owed(long id, String kind, String heading, String text) {}

    /** Keeps the searches and the job of one process from embedding the same passages. */
    private final Striped<Lock> turns = Striped.custom(64, () -> new ReentrantLock(true));

    private final Database db;

    Backlog(Database db) {
        this.db = db;
    }

    /** Embeds one batch, and returns the kinds that it held. */
    Set<String> advance(Embedder model) {
        Lock turn = turns.get(db.workspace());
        turn.lock();
        try {
            return embed(model, db.list(Owed.class, OLDEST, model.name()));
        } finally {
            turn.unlock();
        }
    }

    /** Embeds what this search could find, for as long as its patience lasts. It leaves a flood to the job, or every search would wait. */
    void catchUp(Embedder model, Query query) {
        if (TransactionSynchronizationManager.isActualTransactionActive()) {
            return;
        }
        long most = query.patience().dividedBy(EACH);
        long owed = db.one(
                Long.class,
                "select count(*) from (select from embeddings where vector is null and model = ? " + SOUGHT
                        + " limit ?) some_owed",
                model.name(),
                query.kinds(),
                Audience.keys(query.audiences()),
                most + 1);
        if (owed == 0 || owed > most) {
            return;
        }
        Supplier<List<Owed>> sought =
                () -> db.list(Owed.class, NEWEST_SOUGHT, model.name(), query.kinds(), Audience.keys(query.audiences()));
        long deadline = System.nanoTime() + query.patience().toNanos();
        Lock turn = turns.get(db.workspace());
        try {
            while (deadline - System.nanoTime() > 0
                    && !sought.get().isEmpty()
                    && turn.tryLock(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                try {
                    embed(model, sought.get());
                } finally {
                    turn.unlock();
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private Set<String> embed(Embedder model, List<Owed> batch) {
        if (!batch.isEmpty()) {
            List<float[]> vectors = model.passages(batch.stream()
                    .map(owed -> new Passage(owed.heading(), owed.text()).whole())
                    .toList());
            // A row that somebody is deleting is skipped, so this never waits for, or deadlocks with, a writer.
            db.update(
                    """
                    update embeddings e set vector = made.vector::halfvec
                    from unnest(?::bigint[], ?::text[]) made (id, vector), lateral (
                        select passage_id, model from embeddings where passage_id = made.id and model = ? and vector is null
                        for no key update skip locked) free
                    where (e.passage_id, e.model) = (free.passage_id, free.model)""",
                    batch.stream().map(Owed::id).toList(),
                    vectors.stream().map(Vectors::literal).toList(),
                    model.name());
        }
        return batch.stream().map(Owed::kind).collect(Collectors.toSet());
    }
}
