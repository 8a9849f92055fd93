package steward.app.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import java.nio.file.Files;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import steward.app.stack.Log;
import steward.app.stack.Part;
import steward.app.stack.StackFailure;

@Command(name = "logs", description = "Show the end of a part's log and follow it.")
final class ShowLogs extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "PART", description = "One of ${COMPLETION-CANDIDATES}. Default: app.")
    Part part = Part.APP;

    @Option(
            names = {"-n", "--lines"},
            description = "How many lines to start with. Default: 50.")
    int lines = 50;

    @Option(names = "--no-follow", description = "Print those lines and exit.")
    boolean once;

    @Override
    boolean run() {
        if (lines < 0) {
            throw mistake("--lines is " + lines + ". Use 0 or more.");
        }
        var file = deploymentDespiteMistakes().daemon(part).log();
        if (!Files.exists(file)) {
            throw new StackFailure(part + " has no log yet (" + file + "). Run `steward up`.");
        }
        var log = new Log(file);
        log.newLines(lines).forEach(terminal()::say);
        while (!once && !terminal().out().checkError()) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(250));
            log.newLines(Integer.MAX_VALUE).forEach(terminal()::say);
        }
        return true;
    }
}
