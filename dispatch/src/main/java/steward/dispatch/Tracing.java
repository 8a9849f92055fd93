package steward.dispatch;

import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/** Spans carry names and never content, so a failure is marked by its class alone. */
@Component
public final class Tracing {
    private final Tracer tracer;

    Tracing(ObjectProvider<OpenTelemetry> telemetry) {
        tracer = telemetry.getIfAvailable(OpenTelemetry::noop).getTracer("steward");
    }

    public <T> T span(String name, Supplier<T> work) {
        Span span = tracer.spanBuilder(name).startSpan();
        try (var _ = span.makeCurrent()) {
            return work.get();
        } catch (RuntimeException failure) {
            span.setStatus(StatusCode.ERROR, failure.getClass().getSimpleName());
            throw failure;
        } finally {
            span.end();
        }
    }
}
