package steward.app.cli;

import picocli.CommandLine.Command;

@Command(name = "down", description = "Stop every part. All data and waiting work is kept.")
final class Down extends Subcommand {
    @Override
    boolean run() {
        var deployment = deploymentDespiteMistakes();
        deployment.down();
        terminal().say("Nothing of " + deployment.home().root() + " runs now.");
        return true;
    }
}
