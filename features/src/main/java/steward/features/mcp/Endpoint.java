package steward.features.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static steward.features.mcp.McpFailure.Kind.FAILED;
import static steward.features.mcp.McpFailure.Kind.REFUSED;
import static steward.features.mcp.McpFailure.Kind.SESSION_LOST;
import static steward.features.mcp.McpFailure.Kind.UNANSWERED;
import static steward.features.mcp.McpFailure.Kind.UNREACHED;

import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.hc.client5.http.ConnectTimeoutException;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Json;
import steward.dispatch.http.OutboundHttp;
import steward.domain.Texts;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** MCP's Streamable HTTP transport. A message is one request, sent once, on the calling thread; no redirect is followed. */
final class Endpoint {
    private static final String SESSION_HEADER = "Mcp-Session-Id";
    private static final Duration COURTESY = Duration.ofSeconds(5);
    /** The deadline ends a request, so the socket needs no limit of its own. */
    private static final RequestConfig CONFIG = RequestConfig.custom()
            .setResponseTimeout(Timeout.DISABLED)
            .setProtocolUpgradeEnabled(false)
            .setAuthenticationEnabled(false)
            .build();

    record Session(@Nullable String id, @Nullable String version) {
        static final Session NONE = new Session(null, null);
    }

    record Reply(JsonNode result, @Nullable String sessionId) {}

    private final CloseableHttpClient http;
    private final Access access;
    private final Masker masker;

    Endpoint(CloseableHttpClient http, Access access) {
        this.http = http;
        this.access = access;
        this.masker = new Masker(access.secrets());
    }

    static ObjectNode message() {
        return Json.object().put("jsonrpc", "2.0");
    }

    /** A message that is not a request has a missing result. */
    Reply post(ObjectNode message, Session session, Deadline deadline) throws McpFailure {
        return exchange("POST", message, session, deadline);
    }

    /** Sends in the background what the server may like to know. With no message, it ends the session. */
    void mention(@Nullable ObjectNode message, Session session) {
        Thread.startVirtualThread(() -> {
            try {
                exchange(message == null ? "DELETE" : "POST", message, session, Deadline.after(COURTESY));
            } catch (McpFailure _) {
                // Nothing of ours depends on it.
            }
        });
    }

    private Reply exchange(String method, @Nullable ObjectNode message, Session session, Deadline deadline)
            throws McpFailure {
        HttpUriRequestBase request = request(method, message, session);
        Future<?> timer =
                ForkJoinPool.commonPool().schedule(request::cancel, deadline.nanosLeft(), TimeUnit.NANOSECONDS);
        try (ClassicHttpResponse response = http.executeOpen(null, request, null)) {
            var body = new Body(response.getEntity());
            try {
                if (response.getCode() >= 300) {
                    throw rejection(response, body, session);
                }
                boolean asked = message != null && message.has("id") && message.has("method");
                return new Reply(
                        asked ? result(requireNonNull(message).path("id"), body, session) : Json.MAPPER.missingNode(),
                        header(response, SESSION_HEADER));
            } finally {
                // Closing would wait for the rest, and a server may hold its stream open.
                if (!body.ended()) {
                    request.cancel();
                    response.setEntity(null);
                }
            }
        } catch (OutboundHttp.AddressRefused refused) {
            throw new McpFailure(REFUSED, "may not be reached: " + refused.getMessage());
        } catch (ConnectException
                | ConnectTimeoutException
                | NoRouteToHostException
                | UnknownHostException
                | SSLHandshakeException
                | SSLPeerUnverifiedException unreached) {
            throw new McpFailure(
                    UNREACHED,
                    "could not be reached (" + cause(unreached) + "). Check that it is running, and its URL.");
        } catch (IOException | IllegalStateException lost) {
            throw new McpFailure(
                    UNANSWERED, deadline.nanosLeft() <= 0 ? deadline.missed() : "gave no answer: " + cause(lost) + ".");
        } catch (JacksonException _) {
            throw notMcp("malformed JSON");
        } finally {
            timer.cancel(false);
        }
    }

    private HttpUriRequestBase request(String method, @Nullable ObjectNode message, Session session) {
        var request = new HttpUriRequestBase(method, access.url());
        request.setConfig(CONFIG);
        access.headers().forEach(request::setHeader);
        request.setHeader("Accept", "application/json, text/event-stream");
        if (session.id() != null) {
            request.setHeader(SESSION_HEADER, session.id());
        }
        if (session.version() != null) {
            request.setHeader("MCP-Protocol-Version", session.version());
        }
        if (message != null) {
            request.setEntity(
                    new ByteArrayEntity(Json.MAPPER.writeValueAsBytes(message), ContentType.APPLICATION_JSON));
        }
        return request;
    }

    private JsonNode result(JsonNode id, Body body, Session session) throws IOException, McpFailure {
        if (!body.isJson() && !body.isEvents()) {
            throw notMcp("neither JSON nor events");
        }
        JsonNode reply = body.isJson() ? Json.MAPPER.readTree(body.whole()) : awaitReply(body, session);
        if (reply.path("error").has("code")) {
            throw new McpFailure(
                    FAILED,
                    "reported an error.",
                    masker.mask(reply.at("/error/message").asString("")));
        }
        if (!reply.path("id").equals(id) || !reply.path("result").isObject()) {
            throw notMcp("JSON that does not answer the request");
        }
        return masker.mask(reply.path("result"));
    }

    /** Before its reply a server may send notifications, and requests. Steward offers it nothing but ping. */
    private JsonNode awaitReply(Body body, Session session) throws IOException {
        while (true) {
            JsonNode event = Json.MAPPER.readTree(body.nextEvent());
            if (!event.has("method")) {
                return event;
            }
            if (event.has("id")) {
                ObjectNode answer = message().set("id", event.path("id"));
                if (event.path("method").asString("").equals("ping")) {
                    answer.putObject("result");
                } else {
                    answer.putObject("error").put("code", -32601).put("message", "Method not found");
                }
                try {
                    post(answer, session, Deadline.after(COURTESY));
                } catch (McpFailure _) {
                    // The call that is under way may still be answered.
                }
            }
        }
    }

    private McpFailure rejection(ClassicHttpResponse response, Body body, Session session) throws IOException {
        int status = response.getCode();
        String answered = "answered HTTP " + status + ".";
        String words = body.isJson() ? errorText(body.whole()) : "";
        return switch (status) {
            case 301, 307, 308 ->
                new McpFailure(
                        REFUSED,
                        "redirects elsewhere, and Steward follows no redirect. Give the final URL.",
                        masker.mask(requireNonNullElse(header(response, "Location"), "")));
            case 401, 403 -> new McpFailure(REFUSED, answered + " Check the key in its headers.", words);
            // The protocol says 404 for a forgotten session, and many servers say 400.
            case 400, 404, 405, 406, 413, 415 ->
                new McpFailure(
                        session.id() != null && status <= 404 ? SESSION_LOST : REFUSED,
                        answered + " Check that the URL is its Streamable HTTP endpoint.",
                        words);
            case 429 -> new McpFailure(UNREACHED, answered + " Try again later.", words);
            default -> new McpFailure(UNANSWERED, answered, words);
        };
    }

    private String errorText(byte[] json) {
        try {
            return masker.mask(Json.MAPPER.readTree(json)).toString();
        } catch (JacksonException _) {
            return "";
        }
    }

    private String cause(Exception failure) {
        return Texts.shorten(
                masker.mask(requireNonNullElse(
                        failure.getMessage(), failure.getClass().getSimpleName())),
                300);
    }

    private static McpFailure notMcp(String sent) {
        return new McpFailure(UNANSWERED, "does not speak MCP: it sent " + sent + ".");
    }

    private static @Nullable String header(ClassicHttpResponse response, String name) {
        Header header = response.getFirstHeader(name);
        return header == null ? null : header.getValue();
    }
}
