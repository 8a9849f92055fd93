package steward.dispatch.notices;

import java.time.Clock;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;
import steward.dispatch.Caller;
import steward.dispatch.Ids;
import steward.dispatch.db.Database;
import steward.dispatch.db.Listing;
import steward.dispatch.db.Page;
import steward.dispatch.work.Outbox;
import steward.domain.MissionId;
import steward.domain.NoticeId;
import steward.domain.Role;
import steward.domain.work.Work;

@Component
public final class Notices {
    /** Hears once of each notice about a mission, in the transaction that stores it. */
    public interface Listener {
        void posted(String key, String title, String text, MissionId mission);
    }

    private final Database db;
    private final Outbox outbox;
    private final ObjectProvider<Listener> listeners;
    private final Clock clock;

    Notices(Database db, Outbox outbox, ObjectProvider<Listener> listeners, Clock clock) {
        this.listeners = listeners;
        this.db = db;
        this.outbox = outbox;
        this.clock = clock;
    }

    /** @param key what the notice is about; a second notice with the same key is dropped */
    public void post(String key, String title, String text, @Nullable MissionId mission, Notice.@Nullable Offer offer) {
        add(key, title, text, mission, offer, null);
    }

    public void offer(Notice.Addressee to, String key, String title, String text, Notice.Offer offer) {
        add(key, title, text, null, offer, to);
    }

    public void tell(Notice.Addressee to, String key, String title, String text) {
        add(key, title, text, null, null, to);
    }

    private void add(
            String key,
            String title,
            String text,
            @Nullable MissionId mission,
            Notice.@Nullable Offer offer,
            Notice.@Nullable Addressee to) {
        UUID id = Ids.next();
        db.atomically(() -> {
            if (db.update("""
                    insert into notices (id, key, title, text, mission_id, offer, addressee, created_at) values (?, ?, ?, ?, ?, ?, ?, ?)
                    on conflict do nothing""", id, key, title, text, mission, offer, to, clock.instant()) == 1) {
                outbox.start(new Work(Work.Kind.NOTICE, db.workspace(), id, key, null, mission));
                if (mission != null) {
                    listeners.forEach(listener -> listener.posted(key, title, text, mission));
                }
            }
        });
    }

    public Optional<Notice> find(NoticeId id) {
        return db.find(Notice.class, "select * from notices where id = ?", id);
    }

    /** Only an owner sees what was meant for someone else. */
    public Page<Notice> list(Listing.Paged paged, Caller.Person reader) {
        return new Listing("select * from notices")
                .where(
                        "(addressee is null or addressee ->> 'person' = ?::text)",
                        reader.role() == Role.OWNER ? null : reader.id())
                .page(db, Notice.class, paged, Notice::id);
    }
}
