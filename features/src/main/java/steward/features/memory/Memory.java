package steward.features.memory;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import steward.features.search.Audience;

/**
 * A fact under a key.
 *
 * @param sharedWith the agent or department of a memory that has one as its scope
 * @param savedBy the agent that saved it, or null if a person did
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Memory(
        UUID id,
        String key,
        String content,
        List<String> tags,
        Scope scope,
        @Nullable String sharedWith,
        @Nullable String savedBy,
        @Nullable Instant expiresAt,
        @Nullable Instant deletedAt,
        Instant createdAt,
        Instant updatedAt) {
    public enum Scope {
        USER,
        AGENT,
        DEPARTMENT,
        BUSINESS
    }

    record Row(
            UUID id,
            String audience,
            String key,
            String content,
            List<String> tags,
            @Nullable String savedBy,
            @Nullable Instant expiresAt,
            @Nullable Instant deletedAt,
            Instant createdAt,
            Instant updatedAt) {
        Memory view() {
            String name = audience.substring(audience.indexOf(':') + 1);
            Scope scope = audience.equals(Audience.agent(name).key())
                    ? Scope.AGENT
                    : audience.equals(Audience.department(name).key())
                            ? Scope.DEPARTMENT
                            : audience.equals(Audience.STAFF.key()) ? Scope.BUSINESS : Scope.USER;
            String sharedWith = scope == Scope.AGENT || scope == Scope.DEPARTMENT ? name : null;
            return new Memory(
                    id, key, content, tags, scope, sharedWith, savedBy, expiresAt, deletedAt, createdAt, updatedAt);
        }

        boolean liveAt(Instant now) {
            return deletedAt == null && (expiresAt == null || expiresAt.isAfter(now));
        }
    }
}
