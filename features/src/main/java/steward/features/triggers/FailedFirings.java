package steward.features.triggers;

import java.time.Instant;
import org.springframework.stereotype.Component;
import steward.dispatch.db.Database;
import steward.features.heartbeat.HeartbeatSource;

/** Lets the heartbeat see the events whose runs failed. */
@Component
final class FailedFirings implements HeartbeatSource {
    private final Database db;

    FailedFirings(Database db) {
        this.db = db;
    }

    @Override
    public String name() {
        return "triggers";
    }

    @Override
    public Reading read(Instant now) {
        return new Reading.Concerns(db.list(Concern.class, """
                select t.id::text as key, format('The trigger on %s has failed firings. The latest, of %s, said: %s',
                    t.trigger, max(f.created_at)::date, (array_agg(f.note order by f.id desc))[1]) as text
                from triggers t join trigger_firings f on f.trigger_id = t.id and f.status = 'failed'
                where t.deleted_at is null group by t.id, t.trigger order by t.id limit 50"""));
    }
}
