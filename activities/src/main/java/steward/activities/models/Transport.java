package steward.activities.models;

import dev.langchain4j.http.client.HttpClient;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.time.Duration;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/**
 * The HTTP client that langchain4j is given. It hands each request to the {@link Exchange} in scope, on the calling
 * thread, so one langchain4j model serves every call to an endpoint and an interrupt reaches the socket.
 */
final class Transport implements HttpClient, HttpClientBuilder {
    static final ScopedValue<Exchange> EXCHANGE = ScopedValue.newInstance();

    /** Keep-alives could hold a stream open for ever, so it may last only this many times its idle limit. */
    private static final int PATIENCE = 10;

    private static final long MAX_BYTES = 32L << 20;

    interface Reader<T> {
        T read(HttpResponse response, InputStream body) throws IOException;
    }

    /** Whatever the reader leaves unread is dropped with its connection, where closing would wait for it. */
    static <T> T send(CloseableHttpClient client, HttpUriRequestBase request, Duration idle, Reader<T> reader)
            throws IOException {
        request.setConfig(RequestConfig.custom()
                .setResponseTimeout(Timeout.of(idle))
                .setProtocolUpgradeEnabled(false)
                .build());
        long deadline = System.nanoTime() + idle.toNanos() * PATIENCE;
        return client.execute(request, response -> {
            var body = new Bounded(response, deadline);
            try {
                return reader.read(response, body);
            } finally {
                if (!body.ended) {
                    request.cancel();
                    response.setEntity(null);
                }
            }
        });
    }

    @Override
    public void execute(HttpRequest request, ServerSentEventParser parser, ServerSentEventListener listener) {
        EXCHANGE.get().carry(request, parser, listener);
    }

    @Override
    public SuccessfulHttpResponse execute(HttpRequest request) {
        throw new UnsupportedOperationException("Every model is asked to stream");
    }

    @Override
    public HttpClient build() {
        return this;
    }

    @Override
    public @Nullable Duration connectTimeout() {
        return null;
    }

    @Override
    public HttpClientBuilder connectTimeout(Duration ignored) {
        return this;
    }

    @Override
    public @Nullable Duration readTimeout() {
        return null;
    }

    @Override
    public HttpClientBuilder readTimeout(Duration ignored) {
        return this;
    }

    private static final class Bounded extends InputStream {
        private final InputStream in;
        private final long deadline;
        private long total;
        private boolean ended;

        Bounded(ClassicHttpResponse response, long deadline) throws IOException {
            this.in = response.getEntity() == null
                    ? nullInputStream()
                    : response.getEntity().getContent();
            this.deadline = deadline;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (System.nanoTime() - deadline > 0) {
                throw new SocketTimeoutException("The reply took too long");
            }
            if (total > MAX_BYTES) {
                throw new IOException("The reply is too large");
            }
            int count = in.read(into, offset, length);
            total += count;
            ended = count < 0;
            return count;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }
    }
}
