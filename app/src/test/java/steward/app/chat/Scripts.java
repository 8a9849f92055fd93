package steward.app.chat;

import java.util.function.Function;
import steward.testkit.models.Answer;
import steward.testkit.models.Conversation;

/** Scripts for a model in a chat, where a request also holds the earlier turns. */
final class Scripts {
    private Scripts() {}

    /** Gives these answers at the successive steps since the person last spoke, and the last one from then on. */
    static Function<Conversation, Answer> eachTurn(Answer... answers) {
        return asked -> answers[
                (int) Math.min(
                        answers.length - 1,
                        asked.entries().reversed().stream()
                                .takeWhile(entry -> !(entry instanceof Conversation.User))
                                .filter(Conversation.Assistant.class::isInstance)
                                .count())];
    }

    /** Makes the call, and answers with its result. */
    static Function<Conversation, Answer> echoing(Answer call) {
        return asked -> asked.last() instanceof Conversation.ToolResult result ? Answer.say(result.text()) : call;
    }
}
