package steward.features.heartbeat;

import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import steward.dispatch.db.Database;
import steward.dispatch.jobs.JobHandler;
import steward.dispatch.jobs.JobKind;
import steward.dispatch.jobs.JobTry;
import steward.dispatch.notices.Notices;
import steward.domain.Refusal;
import steward.domain.Texts;
import steward.features.heartbeat.HeartbeatSource.Concern;
import steward.features.heartbeat.HeartbeatSource.Reading;

/** Reads the sources and compares them with the last reading. Only what is new or changed goes to a model. */
@Component
final class Gathering implements JobHandler<Pulse.Gather> {
    private static final Logger LOG = LoggerFactory.getLogger(Gathering.class);
    private static final int LONGEST_CONCERN = 600;
    /** The rest stay unseen, so the next heartbeat takes them. */
    private static final int MOST_CHANGES = 60;

    private final List<HeartbeatSource> sources;
    private final Database db;
    private final Pulse pulse;
    private final Triage triage;
    private final Notices notices;
    private final Clock clock;

    Gathering(List<HeartbeatSource> sources, Database db, Pulse pulse, Triage triage, Notices notices, Clock clock) {
        this.sources = sources;
        this.db = db;
        this.pulse = pulse;
        this.triage = triage;
        this.notices = notices;
        this.clock = clock;
    }

    @Override
    public JobKind<Pulse.Gather> kind() {
        return Pulse.GATHER;
    }

    @Override
    public void run(Pulse.Gather gather, JobTry job) {
        var readings = new TreeMap<String, Reading>();
        var troubles = new ArrayList<String>();
        for (HeartbeatSource source : sources) {
            try {
                readings.put(source.name(), source.read(clock.instant()));
            } catch (Refusal refusal) {
                troubles.add(source.name() + ": " + refusal.getMessage());
            } catch (IOException | RuntimeException fault) {
                LOG.warn("The heartbeat could not read {}", source.name(), fault);
                troubles.add(source.name() + ": It could not be read. The server's log has the details.");
            }
        }
        job.completeWith(() -> {
            UUID id = gather.heartbeatId();
            if (db.update("update heartbeats set troubles = ? where id = ? and status = 'gathering'", troubles, id)
                    == 1) {
                compare(id, readings);
            }
        });
    }

    private void compare(UUID id, Map<String, Reading> readings) {
        var changes = new ArrayList<Change>();
        var resolved = new ArrayList<Heartbeat.Item>();
        readings.forEach((source, reading) -> {
            switch (reading) {
                case Reading.NotConnected(var mend) -> explainOnce(id, source, mend);
                case Reading.Concerns(var open) -> {
                    db.update("delete from heartbeat_gaps where source = ?", source);
                    resolved.addAll(forgetAllBut(source, open));
                    changes.addAll(changesIn(source, open));
                }
            }
        });
        if (changes.isEmpty()) {
            pulse.end(id, resolved.isEmpty() ? Heartbeat.Status.UNCHANGED : Heartbeat.Status.COMPLETED, resolved, null);
        } else {
            triage.ask(id, changes.stream().limit(MOST_CHANGES).toList(), resolved);
        }
    }

    private List<Heartbeat.Item> forgetAllBut(String source, List<Concern> open) {
        return db.list(
                Heartbeat.Item.class,
                "delete from heartbeat_concerns where source = ? and key <> all (?::text[]) returning *, 'resolved' as verdict",
                source,
                open.stream().map(Concern::key).toList());
    }

    private List<Change> changesIn(String source, List<Concern> open) {
        return db.list(
                Change.class,
                """
                select ? as source, now.key, now.text, known.text as before
                from unnest(?::text[], ?::text[]) with ordinality now (key, text, place)
                left join heartbeat_concerns known on (known.source, known.key) = (?, now.key)
                where known.text is distinct from now.text order by place""",
                source,
                open.stream().map(Concern::key).toList(),
                open.stream()
                        .map(concern -> Texts.shorten(concern.text(), LONGEST_CONCERN))
                        .toList(),
                source);
    }

    private void explainOnce(UUID id, String source, String mend) {
        if (db.update("insert into heartbeat_gaps (source) values (?) on conflict do nothing", source) == 1) {
            db.update("update heartbeats set troubles = troubles || ?::text where id = ?", source + ": " + mend, id);
            notices.post(
                    "heartbeat-gap:" + source + ":" + id, "The heartbeat cannot see your " + source, mend, null, null);
        }
    }
}
