package steward.app.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One request to Steward's own server. {@code java.net.http} would add half a second to every command. */
public record HttpReply(int status, String body) {
    /** @param json the body of a POST, or null for a GET */
    public static HttpReply from(URI url, Map<String, String> headers, @Nullable String json) throws IOException {
        return of(send(url, headers, json));
    }

    /** For a reply that is read as it comes. */
    public static HttpURLConnection send(URI url, Map<String, String> headers, @Nullable String json)
            throws IOException {
        var connection = (HttpURLConnection) url.toURL().openConnection(Proxy.NO_PROXY);
        connection.setConnectTimeout(2_000);
        connection.setReadTimeout(30_000);
        connection.setInstanceFollowRedirects(false);
        connection.setRequestProperty("Accept", "application/json, application/problem+json");
        headers.forEach(connection::setRequestProperty);
        if (json != null) {
            connection.setRequestProperty("Content-Type", "application/json");
            // The JDK sends a POST again by itself when a connection breaks.
            connection.setRequestProperty("Idempotency-Key", UUID.randomUUID().toString());
            connection.setDoOutput(true);
            connection.getOutputStream().write(json.getBytes(UTF_8));
        }
        return connection;
    }

    public static HttpReply of(HttpURLConnection connection) throws IOException {
        int status = connection.getResponseCode();
        try (var body = status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
            return new HttpReply(status, body == null ? "" : new String(body.readAllBytes(), UTF_8));
        }
    }
}
