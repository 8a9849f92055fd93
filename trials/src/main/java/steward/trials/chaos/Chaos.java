package steward.trials.chaos;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import steward.app.stack.Patience;
import steward.dispatch.settings.Settings;
import steward.trials.Cluster;
import steward.trials.Node;
import steward.trials.Rest;

/** The crash test: start work and strike, turn by turn; let everything settle; count. */
final class Chaos {
    /** Longer than any time-out that recovery relies on, and shorter than the reconciler's second look. */
    private static final Duration STUCK_AFTER = Duration.ofSeconds(100);

    /** On a slow machine work would otherwise pile up, and most of it would be done in peace after the last fault. */
    private static final int LONGEST_BACKLOG = 25;

    private static final Duration WAIT_FOR_ROOM = Duration.ofSeconds(30);

    /** These servers are restarted too often to gain from the optimising compiler. */
    private static final Map<String, String> QUICK_START =
            Map.of("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xms128m -Xmx768m");

    /** The intent is stored as if no try were under way. Receipts are kept, so only a crash shows the difference. */
    private static final String FORGET_INTENTS = """
            create function forget_intent() returns trigger language plpgsql as $$
            begin
                new.outcome := 'retrying';
                new.due_at := new.intended_at;
                return new;
            end $$;
            create trigger forget_intent before insert or update on effects
            for each row when (new.outcome = 'sending') execute function forget_intent()""";

    record Plan(int work, int kills, long seed, boolean withoutLedger, boolean keep) {}

    private final Instant began = Instant.now();
    private final Plan plan;
    private final Consumer<String> progress;
    private final Evidence evidence = new Evidence();

    private Chaos(Plan plan, Consumer<String> progress) {
        this.plan = plan;
        this.progress = progress;
    }

    static Report run(Plan plan, Consumer<String> progress) throws IOException, SQLException {
        return new Chaos(plan, progress).run();
    }

    private Report run() throws IOException, SQLException {
        say("Starting PostgreSQL, Temporal, Valkey, the API and two workers");
        try (var staff = new Staff(evidence);
                var post = new PostOffice(evidence);
                var cluster = Cluster.start()) {
            boolean keep = true;
            try {
                Report report = tryOut(cluster, staff, post);
                keep = plan.keep() || (!report.passed() && !plan.withoutLedger());
                return report;
            } finally {
                if (keep) {
                    say("The logs and data are kept in " + cluster.keepFolder());
                }
            }
        }
    }

    private Report tryOut(Cluster cluster, Staff staff, PostOffice post) throws SQLException {
        var common = new Settings(QUICK_START).with(staff.settings());
        BiFunction<String, String, Node> server = (name, role) ->
                cluster.addServer(name, role, common.with(post.openFor(name)).asMap());
        Node api = server.apply("api", "api");
        List<Node> workers = List.of(server.apply("worker-1", "worker"), server.apply("worker-2", "worker"));
        cluster.awaitUp();
        if (plan.withoutLedger()) {
            cluster.execute(FORGET_INTENTS);
        }
        Rest rest = cluster.rest();
        Staff.hire(rest);
        try (var owner = new Owner(rest, evidence)) {
            var killer = new Killer(cluster, api, workers, staff, post, this::say);
            workAndStrike(owner, killer);
            Instant calm = Instant.now();
            say("Letting everything settle");
            Standing standing = settle(rest, owner);
            var tally = new Tally(evidence, standing);
            return new Report(
                    plan.seed(),
                    plan.withoutLedger(),
                    Duration.between(began, Instant.now()).toSeconds(),
                    Duration.between(calm, Instant.now()).toSeconds(),
                    killer.struck(),
                    tally.seen(rest.repeats()),
                    tally.broken());
        }
    }

    /** Each fault comes in the midst of its share of the work, so the last meets as much as the first. */
    private void workAndStrike(Owner owner, Killer killer) {
        var random = new Random(plan.seed());
        List<Job> jobs = Job.draw(plan.work(), random);
        List<Fault> faults = Fault.draw(plan.kills(), random);
        var baits = new AtomicInteger(jobs.size());
        int turns = Math.max(1, faults.size());
        for (int turn = 0; turn < turns; turn++) {
            Patience.until(WAIT_FOR_ROOM, () -> evidence.backlog() <= LONGEST_BACKLOG);
            jobs.subList(share(turn, turns), share(turn + 1, turns)).forEach(owner::start);
            if (turn < faults.size()) {
                killer.strike(faults.get(turn), () -> owner.start(Job.bait(baits.getAndIncrement())));
            }
        }
    }

    private int share(long turn, int turns) {
        return (int) Math.ceilDiv(turn * plan.work(), turns);
    }

    /** Until nothing is open, or nothing that was open has ended for a long time. */
    private Standing settle(Rest rest, Owner owner) {
        owner.awaitRequests();
        Instant lastGain = Instant.now();
        int fewest = Integer.MAX_VALUE;
        while (true) {
            Standing standing = Standing.read(rest);
            int open = standing.open().size();
            if (open < fewest) {
                fewest = open;
                lastGain = Instant.now();
                say(open + " missions, runs and cards are open");
            }
            if (open == 0 || Instant.now().isAfter(lastGain.plus(STUCK_AFTER))) {
                owner.awaitRequests();
                return standing;
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(2));
        }
    }

    private void say(String news) {
        Duration time = Duration.between(began, Instant.now());
        progress.accept("%2d:%02d %s".formatted(time.toMinutes(), time.toSecondsPart(), news));
    }
}
