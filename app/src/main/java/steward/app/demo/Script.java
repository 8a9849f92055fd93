package steward.app.demo;

import java.util.List;

/** What the demo's agents say and do: the same moves every time, chosen by the task and the turn. */
final class Script {
    static final String GOAL = "Win a first wholesale customer for our bakery: introduce us to one cafe by email.";

    private static final String RESEARCH = "Say what a cafe looks for in a bread supplier.";
    private static final String SLOGAN = "Write one line for our wholesale flyer.";
    private static final String OUTREACH = "Email orders@cafe.example and offer a tasting box.";
    private static final String SENT = "The owner approved the email, and it was sent.";

    private Script() {}

    /** @param turn how many replies the agent has had */
    record Conversation(String task, int turn, List<String> toolResults) {}

    record Reply(String text, List<Call> calls) {}

    record Call(String tool, Record arguments) {}

    record Plan(String plan, List<Target> targets) {}

    record Target(String description, String measure, int goal) {}

    record Spawn(String agent, String task) {}

    record Everyone() {}

    static Reply replyTo(Conversation conversation) {
        if (conversation.task().contains(RESEARCH)) {
            return say("Early delivery, small minimum orders and a free tasting.");
        }
        if (conversation.task().contains(SLOGAN)) {
            return say("Out of our oven at five, on your counter by seven.");
        }
        return conversation.task().contains(OUTREACH) ? outreach(conversation) : lead(conversation);
    }

    private static Reply lead(Conversation conversation) {
        return switch (conversation.turn()) {
            case 0 ->
                call(new Call(
                        "set_plan",
                        new Plan(
                                "1. Find out what cafes want.\n2. Write a line for the flyer.\n3. Offer one cafe a tasting box.",
                                List.of(new Target("Introductions sent", "emails_sent", 1)))));
            case 1 ->
                call(
                        new Call("spawn_agent", new Spawn("research_strategy_lead", RESEARCH)),
                        new Call("spawn_agent", new Spawn("copywriter", SLOGAN)),
                        new Call("spawn_agent", new Spawn("sdr", OUTREACH)));
            case 2 -> call(new Call("wait_for_agents", new Everyone()));
            default ->
                say("Cafes want early delivery and a tasting, and the flyer's line now promises the first. "
                        + (conversation.toolResults().getLast().contains(SENT)
                                ? "One cafe has our offer of a tasting box."
                                : "The offer of a tasting box did not go out."));
        };
    }

    private static Reply outreach(Conversation conversation) {
        if (conversation.turn() == 0) {
            return call(
                    new Call(
                            "send_email",
                            new Mailbox.Email(
                                    "orders@cafe.example",
                                    "A tasting box for your cafe",
                                    "Hello,\n\nWe bake sourdough nearby and deliver by seven.\nMay we drop off a free tasting box this week?\n\nThe Example Bakery")));
        }
        return say(conversation.toolResults().getLast().contains("message_id") ? SENT : "The email was not sent.");
    }

    private static Reply say(String text) {
        return new Reply(text, List.of());
    }

    private static Reply call(Call... calls) {
        return new Reply("", List.of(calls));
    }
}
