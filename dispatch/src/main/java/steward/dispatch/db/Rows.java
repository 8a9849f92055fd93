package steward.dispatch.db;

import java.math.BigDecimal;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Json;
import steward.domain.Id;
import steward.domain.Texts;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Converts between Java values and SQL, by the same rules as JSON. */
final class Rows {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private Rows() {}

    static @Nullable Object parameter(@Nullable Object value) {
        return switch (value) {
            case null -> null;
            case Id id -> id.value();
            case Instant instant -> instant.truncatedTo(ChronoUnit.MICROS).atOffset(ZoneOffset.UTC);
            case Enum<?> constant -> Texts.word(constant);
            case ZoneId _, Duration _ -> value.toString();
            // PostgreSQL text cannot hold NUL. People's input is refused earlier; this is for what models and services
            // say.
            case String text -> text.replace('\0', '\uFFFD');
            case Record _, JsonNode _ -> Json.write(value);
            case Collection<?> items ->
                items.stream()
                        .map(item -> item == null ? null : String.valueOf(parameter(item)))
                        .toArray(String[]::new);
            default -> value;
        };
    }

    /** A record takes its components from the columns of the same names. Anything else takes the only column. */
    static <T> T read(ResultSet row, Class<T> type) throws SQLException {
        ResultSetMetaData columns = row.getMetaData();
        if (!type.isRecord() || Id.class.isAssignableFrom(type)) {
            return Json.convert(value(row, columns, 1), type);
        }
        ObjectNode fields = Json.object();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            fields.set(columns.getColumnLabel(column), value(row, columns, column));
        }
        return Json.convert(fields, type);
    }

    private static JsonNode value(ResultSet row, ResultSetMetaData columns, int column) throws SQLException {
        return switch (row.getObject(column)) {
            case null -> NODES.nullNode();
            case String text -> NODES.stringNode(text);
            case byte[] bytes -> NODES.binaryNode(bytes);
            case Boolean flag -> NODES.booleanNode(flag);
            case BigDecimal number -> NODES.numberNode(number);
            case Double number -> NODES.numberNode(number);
            case Float number -> NODES.numberNode(number);
            case Number number -> NODES.numberNode(number.longValue());
            case Timestamp time -> NODES.stringNode(time.toInstant().toString());
            case Array array -> Json.tree(array.getArray());
            case Object json
            when columns.getColumnTypeName(column).startsWith("json") -> Json.MAPPER.readTree(json.toString());
            case Object other -> NODES.stringNode(other.toString());
        };
    }
}
