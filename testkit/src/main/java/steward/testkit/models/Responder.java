package steward.testkit.models;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Writes the response to one request, in the way that its answer asks for. */
record Responder(HttpExchange exchange, Dialect dialect) {
    private static final Duration KEEP_ALIVE = Duration.ofMillis(50);

    /** @return false if the connection is to be dropped */
    boolean deliver(Conversation asked, Answer answer) throws IOException, InterruptedException {
        Fault fault = answer.fault;
        if (fault != null || answer.delivery == Answer.Delivery.WHOLE || !streams(asked)) {
            Thread.sleep(answer.delay);
            answer.gate.await();
            send(
                    fault != null
                            ? fault
                            : new Fault.Http(200, dialect.whole(asked, answer).toString()));
            return true;
        }
        List<String> pieces = dialect.stream(asked, answer);
        exchange.getResponseHeaders().set("Content-Type", dialect.contentType());
        exchange.sendResponseHeaders(200, 0);
        hold(answer);
        String start = String.join("", pieces.subList(0, Math.max(1, pieces.size() - 3)));
        write(
                switch (answer.delivery) {
                    case STREAM, NO_USAGE, WHOLE -> String.join("", pieces);
                    case ENDS_EARLY, DROPS, STALLS -> start;
                    case ERRS -> start + dialect.errorInStream();
                });
        if (answer.delivery == Answer.Delivery.STALLS) {
            Thread.sleep(Duration.ofDays(1));
        }
        return answer.delivery != Answer.Delivery.DROPS;
    }

    void send(Fault fault) throws IOException {
        Fault.Http response = dialect.refuse(fault);
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        response.headers().forEach(exchange.getResponseHeaders()::set);
        exchange.sendResponseHeaders(response.status(), 0);
        write(response.body());
    }

    private boolean streams(Conversation asked) {
        return asked.body()
                .path("stream")
                .asBoolean(dialect instanceof GeminiDialect || dialect instanceof OllamaDialect);
    }

    /** A server learns that its caller has gone only by writing, so it keeps the stream alive while it waits. */
    private void hold(Answer answer) throws IOException, InterruptedException {
        long due = System.nanoTime() + answer.delay.toNanos();
        for (long left = answer.delay.toNanos(); left > 0; left = due - System.nanoTime()) {
            write(dialect.keepAlive());
            TimeUnit.NANOSECONDS.sleep(Math.min(left, KEEP_ALIVE.toNanos()));
        }
        while (!answer.gate.await(KEEP_ALIVE.toMillis(), TimeUnit.MILLISECONDS)) {
            write(dialect.keepAlive());
        }
    }

    private void write(String text) throws IOException {
        OutputStream out = exchange.getResponseBody();
        out.write(text.getBytes(UTF_8));
        out.flush();
    }
}
