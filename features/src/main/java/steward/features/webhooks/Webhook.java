package steward.features.webhooks;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An inbound or outbound webhook, as people see it.
 *
 * @param address where it sends, masked
 * @param events the patterns that an outbound one sends
 */
record Webhook(
        UUID id,
        Kind kind,
        String name,
        @Nullable String address,
        List<String> events,
        boolean includeAgentEvents,
        Instant createdAt) {
    enum Kind {
        GITHUB,
        GENERIC,
        OUTBOUND
    }

    /**
     * What is kept sealed. An address may hold a key, as n8n's do.
     *
     * @param url GitHub's API, or where replies or events go. Without one, nothing can be sent.
     */
    record Secrets(
            String secret, @Nullable URI url, @Nullable String token) {
        @Override
        public String toString() {
            return "Secrets";
        }
    }

    /** Where an inbound one listens. */
    @JsonProperty(access = JsonProperty.Access.READ_ONLY)
    @Nullable
    String path() {
        return kind == Kind.OUTBOUND ? null : Reception.PATH + id;
    }
}
