package steward.app.server;

import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import steward.dispatch.db.Database;
import steward.dispatch.settings.Settings;

/** One connection to the database, under the server's own role, for a command that must work without the API. */
public final class DirectDatabase {
    private DirectDatabase() {}

    public static <T> T use(Settings settings, Function<Database, T> work) throws SQLException {
        ServerSettings server = ServerSettings.from(settings);
        var properties = new Properties();
        properties.put("stringtype", "unspecified");
        Optional.ofNullable(ServerSettings.credential(server.database(), 0))
                .ifPresent(user -> properties.put("user", user));
        Optional.ofNullable(ServerSettings.credential(server.database(), 1))
                .ifPresent(word -> properties.put("password", word));
        try (var connection = DriverManager.getConnection(server.jdbcUrl(), properties)) {
            var db = new Database(new SingleConnectionDataSource(connection, true));
            db.update("set role steward_app");
            return work.apply(db);
        }
    }
}
