package steward.app.cli.client;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the command line reads of a mission. */
public record Mission(
        String id,
        String goal,
        String status,
        @Nullable String pausedBy,
        @Nullable String ending,
        @Nullable String plan,
        List<Target> targets,
        List<String> lacks) {
    public record Target(
            String description,
            @Nullable Long goal,
            @Nullable Long current) {}

    public record Report(String id, String kind, String text) {}

    public boolean running() {
        return status.equals("running");
    }

    public String state() {
        var reason = ending == null ? pausedBy : ending;
        return reason == null || reason.equals(status) ? status : status + " (" + reason.replace('_', ' ') + ")";
    }

    public String row() {
        return "%s  %-9s  %s".formatted(id, status, Terminal.brief(goal));
    }

    public void showOn(Terminal terminal) {
        terminal.say("Mission " + id + ": " + state());
        terminal.quote("Goal", goal);
        showPlanOn(terminal);
        lacks.forEach(lack -> terminal.quote("Lacks", lack));
    }

    void showPlanOn(Terminal terminal) {
        Optional.ofNullable(plan).ifPresent(text -> terminal.quote("Plan", text));
        for (var target : targets) {
            var progress = target.current() == null ? "" : " (" + target.current() + " of " + target.goal() + ")";
            terminal.quote("Target", target.description() + progress);
        }
    }
}
