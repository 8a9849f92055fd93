package steward.app.server;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.spi.FilterReply;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Throwables;
import io.grpc.Status;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.Marker;
import steward.dispatch.Outage;
import steward.dispatch.db.Database;

/**
 * While the database or Temporal is down, libraries log a stack trace for every poll, activity and job that fails. This
 * turns them into one line a minute for each part. A failure with any other cause is logged as it is.
 */
public final class OutageLogFilter extends TurboFilter {
    private static final org.slf4j.Logger LOG = LoggerFactory.getLogger(Outage.class);
    private static final Set<Status.Code> UNREACHABLE =
            EnumSet.of(Status.Code.UNAVAILABLE, Status.Code.DEADLINE_EXCEEDED);

    private final Cache<String, Boolean> told =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofMinutes(1)).build();

    @Override
    public FilterReply decide(
            @Nullable Marker marker,
            Logger logger,
            Level level,
            @Nullable String format,
            @Nullable Object @Nullable [] values,
            @Nullable Throwable thrown) {
        if (!level.isGreaterOrEqual(Level.WARN) || !level.isGreaterOrEqual(logger.getEffectiveLevel())) {
            return FilterReply.NEUTRAL;
        }
        Throwable failure = values != null && values.length > 0 && values[values.length - 1] instanceof Throwable last
                ? last
                : thrown;
        if (failure != null && isSignalRace(failure)) {
            return FilterReply.DENY;
        }
        String trouble = failure == null ? null : troubleBehind(failure, logger);
        if (failure == null || trouble == null) {
            return FilterReply.NEUTRAL;
        }
        if (told.asMap().putIfAbsent(trouble, true) == null) {
            LOG.warn(
                    "{}, and the work is being retried: {}",
                    trouble,
                    Throwables.getRootCause(failure).toString());
        }
        return FilterReply.DENY;
    }

    /** A signal came just as its workflow was closing. That is routine: Temporal runs the task again at once. */
    private static boolean isSignalRace(Throwable failure) {
        return "UnhandledCommand".equals(Status.fromThrowable(failure).getDescription());
    }

    private static @Nullable String troubleBehind(Throwable failure, Logger logger) {
        if (Database.isOutage(failure)) {
            return "The database is failing";
        }
        Status status = Status.fromThrowable(failure);
        Status.Code code = status.getCode();
        // On its return, Temporal refuses the result of every activity that timed out meanwhile.
        if (code == Status.Code.NOT_FOUND && logger.getName().equals("io.temporal.internal.worker.ActivityWorker")) {
            return "An activity's result reached Temporal too late";
        }
        // A connection that closes in the middle of a call gives a status with no code of its own.
        boolean cutOff = status.getDescription() != null && status.getCause() instanceof IOException;
        return UNREACHABLE.contains(code) || cutOff ? "Temporal is failing" : null;
    }
}
