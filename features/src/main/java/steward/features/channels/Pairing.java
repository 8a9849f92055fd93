package steward.features.channels;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Caller;
import steward.domain.WorkspaceId;
import steward.domain.people.Person;

/** A person's chat on one channel. */
public record Pairing(
        WorkspaceId workspaceId,
        Person person,
        String channel,
        String address,
        @Nullable Instant awakeUntil) {
    Caller.Person caller() {
        return new Caller.Person(workspaceId, person.id(), person.role(), channel);
    }

    public boolean awakeAt(Instant now) {
        return awakeUntil != null && now.isBefore(awakeUntil);
    }
}
