package steward.app;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import steward.testkit.models.Answer;
import steward.testkit.models.Conversation;
import steward.testkit.models.ModelStandIn;
import steward.testkit.models.WireFormat;

/** A model that plays each agent by a script of its own. */
public final class Staff implements AutoCloseable {
    /** Dollar budgets need a model with a known price: this one costs $2.50 and $10 for a million tokens in and out. */
    public static final String PRICED_MODEL = "openai/gpt-4o";

    private static final Pattern AGENT = Pattern.compile("You are [^\\n]*\\((\\w+)\\)\\.");

    private final Map<String, Function<Conversation, Answer>> scripts = new ConcurrentHashMap<>();
    private final AtomicInteger hired = new AtomicInteger();
    public final ModelStandIn model = ModelStandIn.start(
            WireFormat.OPENAI,
            asked -> scripts.getOrDefault(agentOf(asked), _ -> Answer.say("A summary."))
                    .apply(asked));

    /** A script that gives these answers at successive steps of every run, and the last one from then on. */
    public static Function<Conversation, Answer> steps(Answer... answers) {
        return asked -> answers[Math.min(asked.step(), answers.length - 1)];
    }

    /** A script that makes these calls, and then answers with the last thing that it was told. */
    public static Function<Conversation, Answer> callsThenEchoes(Answer... calls) {
        return asked -> asked.step() < calls.length
                ? calls[asked.step()]
                : Answer.say(asked.last().text());
    }

    public static Map<String, String> email(String to) {
        return Map.of("to", to, "subject", "Our spring offer", "body", "Would a call on Tuesday suit you?");
    }

    public static Answer sendEmail(String to) {
        return Answer.call("send_email", email(to));
    }

    public static Map<String, Object> task(String agent, String task) {
        return Map.of("agent", agent, "task", task);
    }

    /** Creates an agent with a new id, and returns the id. */
    public String hire(Api api, Function<Conversation, Answer> script, String... tools) {
        return hire(api, Map.of("tools", List.of(tools)), script);
    }

    public String hire(Api api, Map<String, Object> fields, Function<Conversation, Answer> script) {
        String id = "agent_" + hired.incrementAndGet();
        var definition = new HashMap<String, Object>(
                Map.of("id", id, "name", "Agent", "role_id", "specialist", "prompt", "Do the task."));
        definition.putAll(fields);
        api.post("/agents", definition);
        script(id, script);
        return id;
    }

    public void script(String agent, Function<Conversation, Answer> script) {
        scripts.put(agent, script);
    }

    public List<Conversation> requestsOf(String agent) {
        return model.requests().stream()
                .filter(asked -> agentOf(asked).equals(agent))
                .toList();
    }

    public static String agentOf(Conversation asked) {
        Matcher named = AGENT.matcher(asked.system());
        return named.find() ? named.group(1) : "";
    }

    @Override
    public void close() {
        model.close();
    }
}
