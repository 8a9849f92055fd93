package steward.app.cli;

import picocli.CommandLine.Command;
import steward.app.cli.client.Mission;

@Command(name = "list", description = "List the missions, newest first.")
final class ListMissions extends ClientCommand {
    @Override
    boolean run() {
        return showAll(
                api().all("/missions"),
                Mission.class,
                "No missions yet.",
                mission -> terminal().say(mission.row()));
    }
}
