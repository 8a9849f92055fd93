package steward.features.records;

import java.util.ArrayList;
import java.util.List;

/** The conditions on a kind's row {@code r}, with their values. */
final class Where {
    private final StringBuilder sql;
    private final List<Object> values = new ArrayList<>();

    Where(String condition) {
        sql = new StringBuilder(condition);
    }

    Where and(String condition, Object... more) {
        sql.append(" and ").append(condition);
        values.addAll(List.of(more));
        return this;
    }

    String sql() {
        return sql.toString();
    }

    Object[] values() {
        return values.toArray();
    }
}
