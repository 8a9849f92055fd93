package steward.app.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.UrlEscapers;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import steward.app.stack.Deployment;
import steward.app.stack.HttpReply;
import steward.dispatch.Json;
import steward.dispatch.settings.BadSetting;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Steward's REST API, as the owner. */
public final class Api {
    private final URI server;
    private final String token;

    private Api(URI server, String token) {
        this.server = server;
        this.token = token;
    }

    public static Api of(Deployment deployment) {
        var token = deployment
                .token()
                .orElseThrow(() -> new BadSetting(
                        "STEWARD_TOKEN",
                        "is not set, and " + deployment.home().root() + " holds none. Run `steward up`, or set it."));
        if (!token.matches("\\p{Graph}+")) {
            throw new BadSetting("STEWARD_TOKEN", "holds a space or a character outside ASCII. Copy it again.");
        }
        return new Api(deployment.address(), token);
    }

    /** Fills the template's {@code %s} with values that stay one path segment or parameter each. */
    public static String path(String template, String... values) {
        return String.format(
                template,
                Stream.of(values)
                        .map(UrlEscapers.urlFormParameterEscaper()::escape)
                        .toArray());
    }

    public JsonNode get(String path) {
        return send(path, null);
    }

    public JsonNode post(String path, Object body) {
        return send(path, Json.write(body));
    }

    /** The items of every page. */
    public List<JsonNode> all(String path) {
        var items = new ArrayList<JsonNode>();
        var page = get(path);
        while (true) {
            page.path("items").forEach(items::add);
            if (!page.hasNonNull("next_cursor")) {
                return items;
            }
            page = get(path
                    + (path.contains("?") ? "&" : "?")
                    + path("cursor=%s", page.path("next_cursor").asString()));
        }
    }

    public <T> List<T> all(String path, Class<T> type) {
        return all(path).stream().map(item -> Json.convert(item, type)).toList();
    }

    /** Hands over each server-sent event until the stream ends or breaks. With no body, it is a GET. */
    public void stream(String path, @Nullable JsonNode body, Consumer<JsonNode> listener) {
        var _ = exchange(path, body == null ? null : body.toString(), connection -> {
            if (connection.getResponseCode() != 200) {
                return read(HttpReply.of(connection));
            }
            try (var events = new BufferedReader(new InputStreamReader(connection.getInputStream(), UTF_8))) {
                events.lines()
                        .filter(line -> line.startsWith("data: {"))
                        .forEach(line -> listener.accept(Json.MAPPER.readTree(line.substring("data: ".length()))));
            } catch (UncheckedIOException | JacksonException _) {
                // The listener has heard no ending, and says so.
            }
            return Json.object();
        });
    }

    public byte[] bytes(String path) {
        return exchange(
                        path,
                        null,
                        connection -> connection.getResponseCode() == 200
                                ? Json.tree(connection.getInputStream().readAllBytes())
                                : read(HttpReply.of(connection)))
                .binaryValue();
    }

    private interface Reading {
        JsonNode from(HttpURLConnection connection) throws IOException;
    }

    private JsonNode send(String path, @Nullable String json) {
        return exchange(path, json, connection -> read(HttpReply.of(connection)));
    }

    private JsonNode exchange(String path, @Nullable String json, Reading reading) {
        try {
            return reading.from(
                    HttpReply.send(server.resolve("/api/v1" + path), Map.of("Authorization", "Bearer " + token), json));
        } catch (ConnectException _) {
            throw new ApiFailure("Nothing answers at " + server + ". Run `steward up`, or set STEWARD_PORT.", true);
        } catch (IOException e) {
            throw new ApiFailure(
                    "The request to " + server + " broke off (" + e
                            + "). It may have taken effect: look before you repeat it.",
                    true);
        }
    }

    private JsonNode read(HttpReply response) {
        int status = response.status();
        try {
            var body = Json.MAPPER.readTree(response.body());
            if (status < 300) {
                return body;
            }
            throw new ApiFailure(
                    body.path("detail").asString(server + " answered " + status + "."), status >= 500 || status == 429);
        } catch (JacksonException _) {
            throw new ApiFailure(
                    server + " answered " + status + " without JSON. Check the id, and STEWARD_PORT.", false);
        }
    }
}
