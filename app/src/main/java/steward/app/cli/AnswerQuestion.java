package steward.app.cli;

import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import steward.app.cli.client.Api;
import tools.jackson.databind.JsonNode;

@Command(name = "answer", description = "Answer an agent's question.")
final class AnswerQuestion extends ClientCommand {
    @Parameters(index = "0", paramLabel = "ID", description = "From `steward questions`.")
    String id = "";

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "TEXT", description = "Your answer.")
    List<String> words = List.of();

    @Override
    boolean run() {
        var reply = api().post(Api.path("/questions/%s/answer", id), Map.of("answer", String.join(" ", words)));
        return show(reply, JsonNode.class, _ -> terminal().say("Answered. The agent goes on."));
    }
}
