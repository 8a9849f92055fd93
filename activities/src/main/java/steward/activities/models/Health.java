package steward.activities.models;

import static java.util.Objects.requireNonNullElse;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import steward.activities.models.Outcome.Setback;

/** How the latest requests to one endpoint went. Setbacks that are one conversation's own do not count. */
final class Health {
    private static final Logger log = LoggerFactory.getLogger(Health.class);
    private static final Duration SHORTEST_REST = Duration.ofSeconds(30);
    private static final Duration LONGEST_REST = Duration.ofMinutes(10);

    private final Route route;
    private final Clock clock;
    private ModelHealth.State state = ModelHealth.State.UNTRIED;
    private @Nullable Instant since;
    private @Nullable String problem;
    private Instant restsUntil = Instant.MIN;

    Health(Route route, Clock clock) {
        this.route = route;
        this.clock = clock;
    }

    synchronized void answered() {
        if (state == ModelHealth.State.FAILING) {
            log.info("{} answers again", route);
        }
        become(ModelHealth.State.UP, null);
        restsUntil = Instant.MIN;
    }

    synchronized void failed(Setback setback) {
        Outcome.Kind kind = setback.kind();
        if (!kind.passesByItself() && !kind.needsOwner() && kind != Outcome.Kind.NO_SUCH_MODEL) {
            return;
        }
        // Workspaces share the deployment's endpoints, and a provider's words may quote a prompt.
        String why = new Setback(kind, "", setback.retryAfter()).explain(route);
        if (state != ModelHealth.State.FAILING) {
            log.warn("{}", why);
        }
        become(ModelHealth.State.FAILING, why);
        long asked = requireNonNullElse(setback.retryAfter(), Duration.ZERO).toMillis();
        restsUntil = clock.instant().plusMillis(Math.clamp(asked, SHORTEST_REST.toMillis(), LONGEST_REST.toMillis()));
    }

    /** A resting endpoint is tried only after the others. */
    synchronized boolean isResting() {
        return clock.instant().isBefore(restsUntil);
    }

    synchronized ModelHealth report() {
        return new ModelHealth(route.name().toString(), state, since, problem);
    }

    private void become(ModelHealth.State next, @Nullable String why) {
        if (state != next) {
            since = clock.instant();
        }
        state = next;
        problem = why;
    }
}
