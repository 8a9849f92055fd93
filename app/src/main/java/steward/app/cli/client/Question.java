package steward.app.cli.client;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the command line reads of an agent's question. */
public record Question(String id, @Nullable String agent, String question, List<String> choices) {

    public void showOn(Terminal terminal) {
        terminal.say("A question" + (agent == null ? "" : " from " + agent));
        terminal.quote("Question", question);
        choices.forEach(choice -> terminal.quote("Choice", choice));
        terminal.say("Answer with `steward answer " + id + " TEXT`");
    }
}
