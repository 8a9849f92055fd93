package steward.app.storage;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.core.spi.FilterReply;
import io.grpc.Status;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import steward.app.server.OutageLogFilter;

class OutageLogTest {
    static List<Exception> outages() {
        return List.of(
                new SQLException("Connection refused", "08001"),
                Status.UNAVAILABLE.asRuntimeException(),
                Status.UNKNOWN
                        .withDescription("channel closed")
                        .withCause(new IOException("UNKNOWN: channel closed"))
                        .asRuntimeException());
    }

    static List<Exception> realFaults() {
        return List.of(
                new SQLException("No such column", "42703"),
                Status.PERMISSION_DENIED.asRuntimeException(),
                Status.NOT_FOUND.asRuntimeException(),
                new IOException("No space left on device"),
                new NullPointerException());
    }

    @ParameterizedTest
    @MethodSource("outages")
    void aThousandFailuresOfOnePartMakeOneLine(Exception cause) {
        var filter = new OutageLogFilter();
        try (var log = new CapturedLog()) {
            assertThat(IntStream.range(0, 1000).mapToObj(_ -> decide(filter, cause)))
                    .containsOnly(FilterReply.DENY);
            assertThat(log.lines())
                    .filteredOn(line -> line.contains("the work is being retried"))
                    .singleElement()
                    .asString()
                    .contains(cause.getMessage());
        }
    }

    @ParameterizedTest
    @MethodSource("realFaults")
    void anyOtherFaultIsLogged(Exception cause) {
        assertThat(decide(new OutageLogFilter(), cause)).isEqualTo(FilterReply.NEUTRAL);
    }

    private static FilterReply decide(OutageLogFilter filter, Exception cause) {
        return filter.decide(
                null,
                new LoggerContext().getLogger("library"),
                Level.WARN,
                "{} failed",
                new Object[] {"It", new IllegalStateException(cause)},
                null);
    }
}
