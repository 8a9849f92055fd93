package steward.features.runs;

import java.util.regex.Pattern;
import steward.domain.model.Message;
import steward.domain.model.ToolCall;
import steward.domain.run.Step;
import steward.domain.run.StepKey;

/** A run's journal as a colleague of its person sees it: without what was recalled for it, or remembered in private. */
final class Withheld {
    private static final String NOTE = "[Shown only to the person for whom this run works.]";
    private static final Pattern MEMORY_TOOL = Pattern.compile("\\b(save|update)_memory\\b");
    private static final String PRIVATE_MEMORY = "\"scope\":\"user\"";

    private Withheld() {}

    static Message from(Step step) {
        return switch (step.message()) {
            case Message.Said said -> step.key().equals(StepKey.BACKGROUND) ? new Message.Said(NOTE) : said;
            case Message.Reply reply ->
                new Message.Reply(
                        reply.text(), reply.calls().stream().map(Withheld::from).toList(), null);
            case Message.Result result ->
                result.content().contains(PRIVATE_MEMORY)
                        ? new Message.Result(result.callId(), result.tool(), NOTE, result.failed())
                        : result;
        };
    }

    /** The tool's name may stand in the arguments of {@code call_tool}. */
    private static ToolCall from(ToolCall call) {
        return MEMORY_TOOL.matcher(call.name() + " " + call.arguments()).find()
                ? new ToolCall(call.id(), call.name(), NOTE)
                : call;
    }
}
