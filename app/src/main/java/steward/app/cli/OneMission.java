package steward.app.cli;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import steward.app.cli.client.Api;
import steward.app.cli.client.Mission;
import steward.app.cli.client.MissionFeed;

/** The subcommands that name a mission. */
abstract class OneMission extends ClientCommand {
    @Parameters(index = "0", paramLabel = "ID", description = "From `steward mission list`.")
    String id = "";

    @Command(name = "show", description = "Show its plan, its targets and what it waits for.")
    static final class Show extends OneMission {
        @Override
        boolean run() {
            return show(api().get(Api.path("/missions/%s", id)), Mission.class, mission -> {
                mission.showOn(terminal());
                if (mission.running()) {
                    showActivity(Api.path("/missions/%s/status", id));
                }
            });
        }
    }

    @Command(name = "follow", description = "Show what has happened, then what happens, until it pauses or ends.")
    static final class Follow extends OneMission {
        @Override
        boolean run() {
            return follow(this, id, _ -> false);
        }
    }

    @Command(name = "pause", description = "Hold all its work.")
    static final class Pause extends OneMission {
        @Override
        boolean run() {
            return order("pause", Map.of());
        }
    }

    @Command(name = "resume", description = "Go on after a pause.")
    static final class Resume extends OneMission {
        @Override
        boolean run() {
            return order("resume", Map.of());
        }
    }

    @Command(name = "steer", description = "Tell the lead what to do differently. It wakes at once.")
    static final class Steer extends OneMission {
        @Parameters(index = "1..*", arity = "1..*", paramLabel = "TEXT", description = "What to tell the lead.")
        List<String> words = List.of();

        @Override
        boolean run() {
            return order("steer", Map.of("text", String.join(" ", words)));
        }
    }

    @Command(name = "cancel", description = "End it, stop its agents and withdraw its cards.")
    static final class Cancel extends OneMission {
        @Override
        boolean run() {
            return order("cancel", Map.of());
        }
    }

    final boolean order(String verb, Map<String, String> body) {
        var reply = api().post(Api.path("/missions/%s/%s", id, verb), body);
        return show(
                reply,
                Mission.class,
                mission -> terminal().say("Done. Mission " + id + " is " + mission.state() + "."));
    }

    /** Returns false if the latest cycle's lead failed. */
    static boolean follow(ClientCommand command, String id, Predicate<MissionFeed.Snapshot> enough) {
        var feed = new MissionFeed(
                command.api(),
                id,
                command.terminal(),
                command.json() ? MissionFeed.Style.JSON : MissionFeed.Style.WORDS_WITH_COMMANDS);
        feed.look(); // A server that is down now is an error; later it is waited for.
        var last = feed.until(now -> now.over() || now.mission().status().equals("paused") || enough.test(now));
        if (!command.json()) {
            command.terminal()
                    .say("Mission " + id + " is " + last.mission().state() + "."
                            + (last.mission().running()
                                    ? " To keep watching: `steward mission follow " + id + "`"
                                    : ""));
        }
        return !last.leadFailed();
    }
}
