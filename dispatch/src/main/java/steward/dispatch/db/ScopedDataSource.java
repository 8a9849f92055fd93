package steward.dispatch.db;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import steward.domain.WorkspaceId;

/** Tells each connection which workspace is in scope, for row-level security. A repeat costs no round trip. */
final class ScopedDataSource extends DelegatingDataSource {
    static final ScopedValue<WorkspaceId> WORKSPACE = ScopedValue.newInstance();

    private final Cache<Connection, String> scopes =
            Caffeine.newBuilder().weakKeys().build();

    ScopedDataSource(DataSource pool) {
        super(pool);
    }

    static String scope() {
        return WORKSPACE.isBound() ? WORKSPACE.get().toString() : "";
    }

    @Override
    public Connection getConnection() throws SQLException {
        Connection connection = super.getConnection();
        Connection physical = connection.unwrap(Connection.class);
        String scope = scope();
        if (!scope.equals(scopes.getIfPresent(physical))) {
            scopes.invalidate(physical);
            try (var statement = connection.prepareStatement("select set_config('steward.workspace', ?, false)")) {
                statement.setString(1, scope);
                statement.execute();
            } catch (SQLException failure) {
                connection.close();
                throw failure;
            }
            scopes.put(physical, scope);
        }
        return connection;
    }
}
