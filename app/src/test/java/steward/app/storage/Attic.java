package steward.app.storage;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import steward.app.Api;
import steward.app.TestSteward;
import steward.dispatch.db.Database;
import steward.domain.WorkspaceId;
import steward.features.retention.Sweep;
import tools.jackson.databind.JsonNode;

/** A workspace of its own, whose records can be made older and measured. */
final class Attic {
    final TestSteward steward = TestSteward.shared();
    private final JsonNode created = steward.api.post("/workspaces", Map.of("name", "An old business"));
    final Api api = steward.api.as(created.path("token").asString());
    private final WorkspaceId workspace = new WorkspaceId(UUID.fromString(Api.id(created)));
    private final Database db = steward.bean(Database.class);

    void age(int days) {
        Stream.of("runs", "missions").forEach(table -> moveBack(table, "ended_at", days));
        Stream.of("runs", "notices", "idempotent_replies", "deliveries", "holds", "offers", "batches")
                .forEach(table -> moveBack(table, "created_at", days));
    }

    void sweep() {
        steward.bean(Sweep.class).run(_ -> {});
    }

    /** The copies end now, and have the journals and accounts of their originals. */
    void copyNewestRuns(int agents, int copiesEach) {
        sql("""
                with copies as (
                    select r, gen_random_uuid() as id
                    from (select distinct on (agent) * from runs order by agent, ended_at desc limit %d) r, generate_series(1, %d)),
                journals as (
                    insert into steps select (jsonb_populate_record(s, jsonb_build_object('run_id', c.id))).*
                    from copies c join steps s on s.run_id = (c.r).id),
                budgets as (
                    insert into accounts select (jsonb_populate_record(a, jsonb_build_object('name', c.id))).*
                    from copies c join accounts a on a.name = (c.r).id::text)
                insert into runs select (jsonb_populate_record(o, jsonb_build_object('id', c.id, 'root_id', c.id, 'ended_at', now()))).*
                from copies c join runs o on o.id = (c.r).id""".formatted(agents, copiesEach));
    }

    long count(String from) {
        return number("select count(*) from " + from);
    }

    List<Long> counts(String... from) {
        return Stream.of(from).map(this::count).toList();
    }

    long bytes(String... tables) {
        return Stream.of(tables)
                .mapToLong(table -> number("select coalesce(sum(pg_column_size(t)), 0) from " + table + " t"))
                .sum();
    }

    void sql(String statement) {
        db.runIn(workspace, () -> db.update(statement));
    }

    private void moveBack(String table, String column, int days) {
        sql("update %1$s set %2$s = %2$s - interval '%3$d days'".formatted(table, column, days));
    }

    private long number(String query) {
        return db.in(workspace, () -> db.one(Long.class, query));
    }
}
