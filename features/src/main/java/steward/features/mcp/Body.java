package steward.features.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.io.ByteStreams;
import com.google.common.io.CountingInputStream;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import org.apache.hc.core5.http.HttpEntity;
import org.jspecify.annotations.Nullable;

/** The body of a reply, read up to a limit: one JSON message, or a stream of events that each hold one. */
final class Body {
    static final int MAX_MEGABYTES = 4;
    private static final long MAX_BYTES = (long) MAX_MEGABYTES << 20;

    private final CountingInputStream in;
    private final String type;
    private @Nullable BufferedReader lines;
    private boolean ended;

    Body(@Nullable HttpEntity entity) throws IOException {
        in = new CountingInputStream(
                ByteStreams.limit(entity == null ? InputStream.nullInputStream() : entity.getContent(), MAX_BYTES + 1));
        type = entity == null ? "" : Ascii.toLowerCase(requireNonNullElse(entity.getContentType(), ""));
        ended = entity == null || entity.getContentLength() == 0;
    }

    boolean isJson() {
        return type.startsWith("application/json");
    }

    boolean isEvents() {
        return type.startsWith("text/event-stream");
    }

    /** Whether nothing is left on the connection, so that it can serve another request. */
    boolean ended() {
        return ended;
    }

    byte[] whole() throws IOException {
        byte[] bytes = in.readAllBytes();
        checkSize();
        ended = true;
        return bytes;
    }

    /** The data of the next event that has any. */
    String nextEvent() throws IOException {
        if (lines == null) {
            lines = new BufferedReader(new InputStreamReader(in, UTF_8));
        }
        var data = new StringBuilder();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (line.startsWith("data:")) {
                data.append(line, "data:".length(), line.length()).append('\n');
            } else if (line.isEmpty() && !data.toString().isBlank()) {
                return data.toString();
            }
        }
        checkSize();
        throw new EOFException("its stream ended before the result");
    }

    private void checkSize() throws IOException {
        if (in.getCount() > MAX_BYTES) {
            throw new IOException("its reply is larger than " + MAX_MEGABYTES + " MB");
        }
    }
}
