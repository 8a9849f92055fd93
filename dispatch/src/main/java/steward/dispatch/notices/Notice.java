package steward.dispatch.notices;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import steward.domain.MissionId;
import steward.domain.NoticeId;
import steward.domain.PersonId;
import steward.domain.Role;
import steward.domain.people.Person;
import tools.jackson.databind.JsonNode;

/** A report or an alert, for the owners unless it has an addressee. */
public record Notice(
        NoticeId id,
        String title,
        String text,
        @Nullable MissionId missionId,
        @Nullable Offer offer,
        @Nullable Addressee addressee,
        Instant createdAt) {
    /**
     * @param person null for the owners
     * @param channel null for every paired chat
     * @param punctual whether it was asked for at this very time, so that quiet hours do not hold it
     */
    public record Addressee(
            @Nullable PersonId person, @Nullable String channel, boolean punctual) {
        public static final Addressee OWNERS = new Addressee(null, null, false);

        public boolean includes(Person reader, String via) {
            return (person == null ? reader.role() == Role.OWNER : person.equals(reader.id()))
                    && (channel == null || channel.equals(via));
        }
    }
    /** A button that calls an operation as the person who taps it. The notice's text says what it does. */
    public record Offer(String label, String operation, JsonNode arguments) {}
}
