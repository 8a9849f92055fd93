package steward.app.cli;

import picocli.CommandLine.Command;
import steward.app.cli.client.Question;

@Command(name = "questions", description = "Show the questions that agents are waiting on.")
final class ListQuestions extends ClientCommand {
    @Override
    boolean run() {
        var pending = api().all("/questions?status=pending").reversed();
        return showAll(
                pending, Question.class, "No agent waits for an answer.", question -> question.showOn(terminal()));
    }
}
