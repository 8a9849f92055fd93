package steward.trials.chaos;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import steward.dispatch.Json;

@Command(
        name = "chaos",
        description = "Run missions on a stack of its own while its parts are killed, and count the promises broken.",
        showDefaultValues = true)
public final class ChaosCommand implements Callable<Integer> {
    private static final int MOST = 100_000;

    @Spec
    @Nullable
    CommandSpec spec;

    @Option(names = "--work", paramLabel = "N", description = "Missions and runs to start, not counting children.")
    int work = 500;

    @Option(names = "--kills", paramLabel = "N", description = "How many times to kill -9 a part. Freezes come on top.")
    int kills = 100;

    @Option(names = "--seed", paramLabel = "N", description = "Chooses the work, the decisions and the faults.")
    long seed = 1;

    @Option(names = "--without-ledger", description = "Make the database forget each intent to send. This must fail.")
    boolean withoutLedger;

    @Option(names = "--keep", description = "Keep the logs and data, as after a failure.")
    boolean keep;

    @Option(names = "--json", description = "Print the report as JSON.")
    boolean json;

    @Override
    public Integer call() throws IOException, SQLException {
        var commandLine = requireNonNull(spec).commandLine();
        if (work < 1 || work > MOST || kills < 0 || kills > MOST) {
            throw new ParameterException(commandLine, "Give --work from 1, and --kills from 0, to " + MOST + ".");
        }
        Report report =
                Chaos.run(new Chaos.Plan(work, kills, seed, withoutLedger, keep), commandLine.getErr()::println);
        commandLine.getOut().println(json ? Json.write(report) : report.inWords());
        return report.passed() ? 0 : 1;
    }
}
