package steward.features.search;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.db.Database;

/**
 * Which model's vectors a workspace searches. After a change of the setting the old model serves on, and new passages
 * are embedded by both, until the new one has embedded everything.
 */
@Component
final class ModelChoice {
    record Choice(String serving, @Nullable String building) {
        List<String> all() {
            return building == null ? List.of(serving) : List.of(serving, building);
        }
    }

    private final Database db;
    private final Embedders embedders;

    ModelChoice(Database db, Embedders embedders) {
        this.db = db;
        this.embedders = embedders;
    }

    Embedder serving() {
        return embedders.named(
                db.find(String.class, "select serving from embedding_models").orElse(embedders.wanted()));
    }

    /** The choice cannot change before this transaction ends, so no passage is missed by a change. */
    Choice hold() {
        String read = "select * from embedding_models for share";
        return db.find(Choice.class, read).orElseGet(() -> {
            db.update("insert into embedding_models (serving) values (?) on conflict do nothing", embedders.wanted());
            return db.one(Choice.class, read);
        });
    }

    /** Starts the change that the setting asks for, if any, and drops one that it no longer asks for. */
    Choice followSetting() {
        Choice was = db.transaction(this::hold);
        var now = new Choice(was.serving(), was.serving().equals(embedders.wanted()) ? null : embedders.wanted());
        if (!now.equals(was)) {
            db.atomically(() -> {
                db.update("update embedding_models set building = ?", now.building());
                if (was.building() != null) {
                    forget(was.building());
                }
                if (now.building() != null) {
                    db.update("""
                            insert into embeddings (passage_id, model, kind, audience, bulk)
                            select id, ?, kind, audience, true from passages for key share on conflict do nothing""", now.building());
                }
            });
        }
        return now;
    }

    /** Call once the new model has caught up. */
    void switchOver(Choice choice) {
        db.atomically(() -> {
            if (db.update(
                            "update embedding_models set serving = building, building = null where building = ?",
                            choice.building())
                    == 1) {
                forget(choice.serving());
            }
        });
    }

    private void forget(String model) {
        db.update("delete from embeddings where model = ?", model);
        db.one(Boolean.class, "select drop_graphs(?)", model);
    }
}
