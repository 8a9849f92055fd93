package steward.app.stack;

import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import steward.dispatch.Json;
import steward.dispatch.settings.Settings;
import tools.jackson.core.JacksonException;

/** A server's answer to {@code GET /healthz}. */
public record Health(String status, Map<String, String> parts) {
    public boolean ok() {
        return "ok".equals(status);
    }

    /** Where this machine reaches a server with these settings. */
    public static URI address(Settings settings, int port) {
        var host = settings.find("STEWARD_BIND")
                .filter(bind -> !Set.of("0.0.0.0", "::").contains(bind));
        return URI.create("http://" + HostAndPort.fromParts(host.orElse(Ports.LOOPBACK), port));
    }

    /** Empty when no Steward answers there. */
    public static Optional<Health> of(URI server) {
        try {
            return Optional.of(Json.read(
                    HttpReply.from(server.resolve("/healthz"), Map.of(), null).body(), Health.class));
        } catch (IOException | JacksonException _) {
            return Optional.empty();
        }
    }
}
