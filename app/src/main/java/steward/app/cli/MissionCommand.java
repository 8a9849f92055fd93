package steward.app.cli;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "mission",
        description = "Start a mission and follow it to its first report.",
        subcommands = {
            ListMissions.class,
            OneMission.Show.class,
            OneMission.Follow.class,
            OneMission.Pause.class,
            OneMission.Resume.class,
            OneMission.Steer.class,
            OneMission.Cancel.class
        })
final class MissionCommand extends ClientCommand {
    @Parameters(arity = "0..1", paramLabel = "GOAL", description = "What to achieve, in quotes.")
    String goal = "";

    @Option(names = "--lead", paramLabel = "AGENT", description = "The agent in charge.")
    @Nullable
    String lead;

    @Option(names = "--days", description = "How long it may take. Default: 14.")
    @Nullable
    Integer days;

    @Option(names = "--cadence", description = "The time between work cycles, such as PT6H. Default: P1D.")
    @Nullable
    String cadence;

    @Option(names = "--budget", paramLabel = "USD", description = "The most it may spend on models.")
    @Nullable
    Double usd;

    @Option(
            names = {"-d", "--detach"},
            description = "Do not follow it.")
    boolean detach;

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Request(
            String goal,
            @Nullable String lead,
            @Nullable Integer days,
            @Nullable String cadence,
            @Nullable Dollars budget) {}

    record Dollars(double usd) {}

    @Override
    boolean run() {
        // A mistyped subcommand must not become a mission that spends money.
        if (goal.matches("[\\w-]*")) {
            throw mistake(
                    "Give the goal as a sentence in quotes, such as `steward mission \"Win ten new customers\"`, or name a subcommand.");
        }
        var started =
                api().post("/missions", new Request(goal, lead, days, cadence, usd == null ? null : new Dollars(usd)));
        var id = started.path("id").asString();
        show(started, JsonNode.class, _ -> terminal().say("Mission " + id + " has started."));
        return detach || OneMission.follow(this, id, now -> !now.reports().isEmpty());
    }
}
