package steward.features.channels;

import java.util.function.Supplier;
import steward.dispatch.db.Database;

final class Savepoint {
    private Savepoint() {}

    /** If the work throws, its changes are undone and the transaction around it can go on. */
    static <T> T around(Database db, Supplier<T> work) {
        db.update("savepoint attempt");
        try {
            return work.get();
        } catch (RuntimeException failure) {
            db.update("rollback to savepoint attempt");
            throw failure;
        } finally {
            db.update("release savepoint attempt");
        }
    }
}
