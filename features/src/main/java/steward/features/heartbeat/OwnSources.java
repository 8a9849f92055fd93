package steward.features.heartbeat;

import java.time.Instant;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import steward.dispatch.db.Database;
import steward.features.heartbeat.HeartbeatSource.Concern;

/** What the heartbeat looks at in Steward's own records. Each lists its oldest first, so a long list stays the same. */
@Configuration(proxyBeanMethods = false)
final class OwnSources {
    /** @param query gives {@code key} and {@code text}, and may use {@code here.now} */
    private record Query(Database db, String name, String query) implements HeartbeatSource {
        @Override
        public Reading read(Instant now) {
            return new Reading.Concerns(
                    db.list(Concern.class, "with here as (select ?::timestamptz as now) " + query + " limit 50", now));
        }
    }

    @Bean
    HeartbeatSource staleApprovals(Database db) {
        return new Query(db, "approvals", """
                select id::text as key, format('"%s", asked by %s, has waited for a decision for over a day. It expires %s.',
                    preview ->> 'title', coalesce(agent, 'a person'),
                    case when expires_at < now + interval '24 hours' then 'within a day' else 'within a week' end) as text
                from approvals, here where status = 'pending' and created_at < now - interval '24 hours' order by id""");
    }

    @Bean
    HeartbeatSource stuckMissions(Database db) {
        return new Query(db, "missions", """
                select m.id::text as key, format('The mission "%s" is stuck: %s', left(goal, 200), why) as text
                from missions m, lateral (select coalesce(
                    (select 'its budget is spent.' from pauses where scope = m.id and cause = 'mission_budget'),
                    (select 'its latest cycle failed. ' || r.error from cycles c left join runs r on r.id = c.lead_run_id and r.status = 'failed'
                     where c.mission_id = m.id order by c.number desc limit 1)) as why) stuck
                where m.ended_at is null and why is not null order by m.id""");
    }

    @Bean
    HeartbeatSource jobsThatGaveUp(Database db) {
        return new Query(db, "background jobs", """
                select kind as key, format('Background jobs of the kind %s gave up. The latest, on %s, said: %s',
                    kind, max(ended_at)::date, (array_agg(error order by id desc))[1]) as text
                from jobs where status = 'failed' group by kind order by kind""");
    }
}
