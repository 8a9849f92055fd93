package steward.features.triggers;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.Digests;
import steward.dispatch.budgets.Accounts;
import steward.dispatch.budgets.OverBudget;
import steward.dispatch.db.Database;
import steward.dispatch.jobs.JobKind;
import steward.dispatch.jobs.Jobs;
import steward.dispatch.jobs.Priority;
import steward.dispatch.notices.Notices;
import steward.dispatch.people.Directory;
import steward.dispatch.runs.Run;
import steward.dispatch.runs.RunWatcher;
import steward.domain.budget.Account;
import steward.domain.people.Workspace;
import steward.domain.run.Bounds;
import steward.domain.run.RunStatus;
import steward.features.runs.Sequels;

/** Keeps each trigger's queue moving, and records how its runs end. */
@Component
final class Firings implements RunWatcher {
    record Look(UUID triggerId) {}

    static final JobKind<Look> LOOK = new JobKind<>("fire_trigger", Look.class, Priority.NORMAL);

    private final Database db;
    private final Jobs jobs;
    private final Accounts accounts;
    private final Directory directory;
    private final Notices notices;
    private final Clock clock;
    private final Sequels sequels;
    private final Triggers triggers;

    Firings(
            Database db,
            Jobs jobs,
            Accounts accounts,
            Directory directory,
            Notices notices,
            Clock clock,
            Sequels sequels,
            Triggers triggers) {
        this.db = db;
        this.jobs = jobs;
        this.accounts = accounts;
        this.directory = directory;
        this.notices = notices;
        this.clock = clock;
        this.sequels = sequels;
        this.triggers = triggers;
    }

    void lookAt(UUID trigger, Duration after) {
        jobs.enqueue(
                LOOK, new Look(trigger), trigger.toString(), clock.instant().plus(after));
    }

    List<Firing> takeWaiting(UUID trigger, int most) {
        return db.list(
                Firing.class,
                "select * from trigger_firings where trigger_id = ? and status = 'waiting' order by id limit ? for update",
                trigger,
                most);
    }

    /** The oldest that none of these would have to pay for. */
    Optional<Firing> takeNext(Trigger trigger, List<UUID> busyPayers) {
        Bounds.Payer subscriber = trigger.bounds().payer();
        return db.find(Firing.class, """
                select f.* from trigger_firings f join events e on e.id = f.event_id
                where trigger_id = ? and status = 'waiting'
                  and (coalesce((source #>> '{bounds,payer,id}')::uuid, ?::uuid) = any (?::uuid[])) is not true
                order by f.id limit 1 for update of f""", trigger.id(), subscriber == null ? null : subscriber.id(), busyPayers);
    }

    /** For a trigger that could only fail from now on. */
    void retire(Trigger trigger, String why) {
        triggers.stopWaiting(trigger.id(), why);
        triggers.delete(trigger.id());
        tellOwners(trigger, "A trigger was ended", why);
    }

    void set(UUID firing, Firing.Status status, @Nullable String note) {
        db.update("update trigger_firings set status = ?, note = ? where id = ?", status, note, firing);
    }

    /** Once a day for each trigger and title, however many events meet the same trouble. */
    void tellOwners(Trigger trigger, String title, String text) {
        notices.post(
                "trigger:" + trigger.id() + ":" + today() + ":" + title,
                title,
                text + "\nTrigger " + trigger.id() + ", on " + trigger.trigger() + ".",
                null,
                null);
    }

    boolean heldByBudget(UUID trigger) {
        return db.find(String.class, "select held_by from triggers where id = ? and held_by is not null", trigger)
                .filter(held -> held.equals(daysBudget()))
                .isPresent();
    }

    @Override
    public String originKind() {
        return Firing.ORIGIN;
    }

    @Override
    public void ended(Run run) {
        db.find(Firing.class, "select * from trigger_firings where id = ? and run_id = ?", run.originId(), run.id())
                .ifPresent(firing -> {
                    sequels.settle(run);
                    // A run that has taken no step has done nothing that a second could repeat.
                    if (run.spentTokens() == 0 && OverBudget.stopped(run.error(), Account.Kind.DAY)) {
                        set(firing.id(), Firing.Status.WAITING, "It waits for tomorrow, or for a higher daily budget.");
                        db.update("update triggers set held_by = ? where id = ?", daysBudget(), firing.triggerId());
                    } else if (run.status() == RunStatus.FAILED) {
                        set(firing.id(), Firing.Status.FAILED, run.error());
                        triggers.findLive(firing.triggerId())
                                .filter(trigger -> sequels.drained(run, trigger.bounds()))
                                .ifPresent(
                                        trigger -> retire(trigger, "The budget of the run that subscribed is spent."));
                    } else {
                        set(
                                firing.id(),
                                run.status() == RunStatus.COMPLETED ? Firing.Status.COMPLETED : Firing.Status.STOPPED,
                                run.error());
                    }
                    if (db.exists(
                            "select from trigger_firings where trigger_id = ? and status = 'waiting'",
                            firing.triggerId())) {
                        lookAt(firing.triggerId(), Duration.ZERO);
                    }
                });
    }

    private String daysBudget() {
        Workspace workspace = directory.workspace();
        String today = today();
        return Digests.ofValues(
                today, workspace.limit(Account.Kind.DAY, accounts.ownBudget(Account.Kind.DAY, today), true));
    }

    private String today() {
        return directory.workspace().today(clock.instant()).toString();
    }
}
