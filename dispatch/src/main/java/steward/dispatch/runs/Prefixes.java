package steward.dispatch.runs;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import org.springframework.stereotype.Component;
import steward.dispatch.Digests;
import steward.dispatch.Json;
import steward.dispatch.db.Database;
import steward.domain.WorkspaceId;
import steward.domain.run.Prefix;

/** Prefixes by hash: runs of one agent share a row, and a cached one is never stale. */
@Component
final class Prefixes {
    private record Key(WorkspaceId workspace, String hash) {}

    private final Database db;
    /** An entry stands for "this row exists", so it must lapse long before retention can remove the row. */
    private final Cache<Key, Prefix> stored = Caffeine.newBuilder()
            .maximumSize(2000)
            .expireAfterWrite(Duration.ofHours(1))
            .build();

    Prefixes(Database db) {
        this.db = db;
    }

    String store(Prefix prefix) {
        String json = Json.write(prefix);
        var key = new Key(db.workspace(), Digests.ofText(json).substring(0, 32));
        if (stored.getIfPresent(key) == null) {
            db.update("insert into prefixes (hash, prefix) values (?, ?) on conflict do nothing", key.hash(), json);
            db.afterCommit(() -> stored.put(key, prefix));
        }
        return key.hash();
    }

    Prefix load(String hash) {
        var key = new Key(db.workspace(), hash);
        Prefix prefix = stored.getIfPresent(key);
        if (prefix == null) {
            prefix = Json.read(
                    db.one(String.class, "select prefix::text from prefixes where hash = ?", hash), Prefix.class);
            stored.put(key, prefix);
        }
        return prefix;
    }
}
