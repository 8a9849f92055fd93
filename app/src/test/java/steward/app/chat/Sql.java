package steward.app.chat;

import java.util.UUID;
import java.util.function.Function;
import steward.app.Api;
import steward.app.TestSteward;
import steward.dispatch.db.Database;
import steward.domain.WorkspaceId;

/** For the tests that must make rows older than they are, or weigh them. */
final class Sql {
    private Sql() {}

    static void update(TestSteward steward, Api api, String sql) {
        in(steward, api, db -> db.update(sql));
    }

    static <T> T in(TestSteward steward, Api api, Function<Database, T> work) {
        Database db = steward.bean(Database.class);
        return db.in(new WorkspaceId(UUID.fromString(Api.id(api.get("/workspace")))), () -> work.apply(db));
    }
}
