package steward.app.cli;

import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import steward.app.cli.client.Terminal;
import steward.app.stack.Deployment;
import steward.app.stack.Health;
import steward.app.stack.Part;

@Command(name = "status", description = "Show which parts run. Exits with 1 unless all is healthy.")
final class Status extends Subcommand {
    @Option(names = "--json", description = "Print JSON.")
    boolean json;

    record Summary(
            boolean healthy,
            List<Running> processes,
            @Nullable Health health,
            URI address,
            @Nullable URI temporalUi) {}

    record Running(String part, @Nullable Long pid) {}

    @Override
    boolean run() {
        var deployment = deploymentDespiteMistakes();
        var processes = deployment.parts().stream()
                .map(part -> new Running(
                        part.toString(), deployment.daemon(part).pid().orElse(null)))
                .toList();
        // Without our own server, whatever answers on the port is another's.
        var health = deployment.daemon(Part.APP).pid().flatMap(_ -> Health.of(deployment.address()));
        boolean healthy = health.filter(Health::ok).isPresent();
        if (json) {
            terminal()
                    .json(new Summary(
                            healthy,
                            processes,
                            health.orElse(null),
                            deployment.address(),
                            deployment.temporalUi().orElse(null)));
            return healthy;
        }
        for (var process : processes) {
            terminal()
                    .say("%-9s %s"
                            .formatted(
                                    process.part(),
                                    process.pid() == null ? "stopped" : "running, pid " + process.pid()));
        }
        if (healthy) {
            terminal().say("Steward is healthy.");
            sayAddresses(deployment, terminal());
        } else {
            terminal()
                    .say("Steward is not healthy"
                            + health.map(found -> " " + found.parts()).orElse("") + ". Run `steward up`.");
        }
        return healthy;
    }

    static void sayAddresses(Deployment deployment, Terminal terminal) {
        terminal.say("  Console      " + deployment.address());
        deployment.temporalUi().ifPresent(address -> terminal.say("  Temporal UI  " + address));
    }
}
