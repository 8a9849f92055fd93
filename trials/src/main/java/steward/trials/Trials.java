package steward.trials;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import steward.trials.bench.BenchCommand;
import steward.trials.chaos.ChaosCommand;

/** The commands that put a Steward of their own on trial. */
@Command(
        name = "steward",
        subcommands = {ChaosCommand.class, BenchCommand.class})
public final class Trials {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Trials() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Trials()).execute(arguments));
    }
}
