package steward.app.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import steward.app.cli.client.Api;
import steward.app.cli.client.Run;

@Command(name = "runs", description = "List the latest runs of agents, or show one.")
final class ListRuns extends ClientCommand {
    @Parameters(arity = "0..1", paramLabel = "ID", description = "A run to show whole.")
    @Nullable
    String id;

    @Option(names = "--mission", paramLabel = "ID", description = "Only this mission's runs.")
    @Nullable
    String mission;

    @Option(
            names = {"-n", "--limit"},
            description = "How many. Default: 20.")
    int limit = 20;

    @Override
    boolean run() {
        if (id != null) {
            return show(api().get(Api.path("/runs/%s", id)), Run.class, run -> {
                run.showOn(terminal());
                if (!run.ended()) {
                    showActivity(Api.path("/runs/%s/status", run.id()));
                }
            });
        }
        var page = api().get("/runs?limit=" + limit + (mission == null ? "" : Api.path("&mission_id=%s", mission)));
        return showAll(
                page.path("items"), Run.class, "No runs yet.", run -> terminal().say(run.row()));
    }
}
