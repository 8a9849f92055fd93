package steward.app.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import steward.app.demo.Demo;
import steward.dispatch.settings.Settings;

@Command(name = "demo", description = "Run one mission end to end with no keys, on a scripted model.")
final class DemoCommand extends Subcommand {
    @Option(
            names = {"-y", "--yes"},
            description = "Approve the email without asking.")
    boolean yes;

    @Override
    boolean run() {
        return Demo.play(new Settings(cli().environment()), terminal(), yes);
    }
}
