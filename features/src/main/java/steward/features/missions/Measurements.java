package steward.features.missions;

import java.util.List;
import org.springframework.stereotype.Component;
import steward.dispatch.approvals.Approvals;
import steward.dispatch.budgets.Accounts;
import steward.dispatch.db.Database;
import steward.domain.budget.Account;
import steward.domain.budget.Amount;
import steward.domain.mission.Progress;

/** The stored queries behind a mission's figures. No model has a say in them. */
@Component
final class Measurements {
    private static final String EMAILS =
            " from approvals a join effects e on e.approval_id = a.id where a.mission_id = ? and a.operation = 'send_email' and e.outcome = 'done'";

    private record RunCounts(long completed, long failed, long open) {}

    private final Database db;
    private final Accounts accounts;

    Measurements(Database db, Accounts accounts) {
        this.db = db;
        this.accounts = accounts;
    }

    List<Progress> progress(Mission mission) {
        return mission.targets().stream()
                .map(tracked -> Progress.of(
                        tracked.target(),
                        switch (tracked.target().measure()) {
                            case EMAILS_SENT -> db.one(Long.class, "select count(*)" + EMAILS, mission.id());
                            case PEOPLE_EMAILED ->
                                db.one(Long.class, "select count(distinct e.receipt ->> 'to')" + EMAILS, mission.id());
                            case REPORTED -> tracked.reported();
                        }))
                .toList();
    }

    Figures figures(Mission mission) {
        List<Figures.Count> actions = db.list(Figures.Count.class, """
                select operation, case when status = 'approved' then coalesce(outcome, status) else status end as standing, count(*)
                from (%s) card where mission_id = ? and (kind = 'action' or (kind = 'resend' and status = 'approved'))
                group by 1, 2 order by 1, 2""".formatted(Approvals.SELECT), mission.id());
        RunCounts runs = db.one(RunCounts.class, """
                select count(*) filter (where status = 'completed') as completed, count(*) filter (where status = 'failed') as failed,
                    count(*) filter (where ended_at is null) as open
                from runs where mission_id = ?""", mission.id());
        long waiting = db.one(
                Long.class, "select count(*) from approvals where mission_id = ? and status = 'pending'", mission.id());
        Account budget = accounts.get(Account.Kind.MISSION, mission.id().toString());
        return new Figures(
                progress(mission),
                actions,
                runs.completed(),
                runs.failed(),
                runs.open(),
                waiting,
                Amount.of(budget.spent()),
                budget.inWords());
    }
}
