package steward.api;

import io.temporal.serviceclient.WorkflowServiceStubs;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.redisson.api.RedissonClient;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;
import steward.dispatch.db.Database;

/** {@code GET /healthz}, in every role and with no token. It says which part is down. */
@Configuration(proxyBeanMethods = false)
final class HealthRoute {
    private static final long PATIENCE_SECONDS = 2;

    enum State {
        OK,
        DOWN
    }

    record Parts(State database, State temporal, State valkey) {}

    record Status(State status, Parts parts) {}

    @Bean
    @Order(0)
    RouterFunction<ServerResponse> health(Database db, WorkflowServiceStubs temporal, RedissonClient valkey) {
        return RouterFunctions.route()
                .GET("/healthz", _ -> {
                    var database = probe(() -> db.exists("select"));
                    var workflows = probe(temporal::healthCheck);
                    var cache = probe(() -> valkey.getBucket("steward:health").isExists());
                    var parts = new Parts(database.join(), workflows.join(), cache.join());
                    boolean healthy = parts.equals(new Parts(State.OK, State.OK, State.OK));
                    return RestRoutes.json(
                            healthy ? HttpStatus.OK : HttpStatus.SERVICE_UNAVAILABLE,
                            new Status(healthy ? State.OK : State.DOWN, parts));
                })
                .build();
    }

    private static CompletableFuture<State> probe(Supplier<?> check) {
        return CompletableFuture.supplyAsync(check, Thread::startVirtualThread)
                .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
                .handle((_, failure) -> failure == null ? State.OK : State.DOWN);
    }
}
