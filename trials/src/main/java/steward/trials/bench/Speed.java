package steward.trials.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import steward.app.stack.Part;
import steward.trials.Node;

/** What a run costs when its model and tool answer at once. */
record Speed(Rig rig, Duration each) {
    static final int CLIENTS = 32;
    private static final int STORED_RUNS = 20;
    private static final String TABLE_BYTES = "select sum(pg_total_relation_size(relid)) from pg_stat_user_tables";

    void warmUp(Duration time) {
        Timings.closedLoop(4, time, 1, () -> rig.run(10));
    }

    void tenRounds(String setup) {
        rig.report(
                "10-round run, p50 ms" + setup,
                Timings.closedLoop(1, each, 20, () -> rig.run(10)).millis(50));
        Node temporal = rig.cluster.part(Part.TEMPORAL);
        Duration temporalBefore = Rig.cpu(temporal);
        Duration serversBefore = serversCpu();
        Timings busy = Timings.closedLoop(CLIENTS, each, CLIENTS, () -> rig.run(10));
        rig.report("10-round runs a second, " + CLIENTS + " clients" + setup, busy.perSecond());
        rig.report(
                "  CPU ms a run in Steward" + setup,
                (double) serversCpu().minus(serversBefore).toMillis()
                        / busy.nanos().size());
        rig.report(
                "  CPU ms a run in Temporal" + setup,
                (double) Rig.cpu(temporal).minus(temporalBefore).toMillis()
                        / busy.nanos().size());
    }

    /** 300 rounds is about the most that fits the model's context without compaction. */
    void longRuns() {
        for (int rounds : List.of(100, 300)) {
            rig.report(
                    rounds + "-round run, p50 ms",
                    Timings.closedLoop(1, each, 3, () -> rig.run(rounds)).millis(50));
        }
    }

    /** First of all phases, while compacting the tables is quick. */
    void storage() throws SQLException {
        rig.run(1);
        for (int rounds : List.of(10, 100)) {
            double before = compactedBytes();
            Timings.closedLoop(2, Duration.ZERO, STORED_RUNS, () -> rig.run(rounds));
            rig.report(
                    "KiB in PostgreSQL for a " + rounds + "-round run",
                    (compactedBytes() - before) / STORED_RUNS / 1024);
        }
    }

    /** Temporal's share is the same for a run of any length, so its file is divided among all runs so far. */
    void temporalStorage() throws IOException, SQLException {
        rig.report(
                "KiB in Temporal for a run",
                Files.size(rig.cluster.temporalFile()) / rig.cluster.number("select count(*) from runs") / 1024);
    }

    private double compactedBytes() throws SQLException {
        rig.cluster.execute("vacuum full");
        return rig.cluster.number(TABLE_BYTES);
    }

    private Duration serversCpu() {
        return rig.servers.stream().map(Rig::cpu).reduce(Duration.ZERO, Duration::plus);
    }
}
