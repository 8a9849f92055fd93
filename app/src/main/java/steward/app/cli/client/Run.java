package steward.app.cli.client;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the command line reads of a run. */
public record Run(
        String id,
        String agent,
        String status,
        boolean ended,
        @Nullable String parentId,
        String input,
        @Nullable String output,
        @Nullable String error) {
    public String row() {
        return "%s  %-9s  %s: %s".formatted(id, status, agent, Terminal.brief(input));
    }

    public void showOn(Terminal terminal) {
        terminal.say("Run " + id + " of " + agent + ": " + status);
        terminal.quote("Task", input);
        Optional.ofNullable(output).ifPresent(text -> terminal.quote("Result", text));
        Optional.ofNullable(error).ifPresent(text -> terminal.quote("Error", text));
    }
}
