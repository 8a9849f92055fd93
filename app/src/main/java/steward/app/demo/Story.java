package steward.app.demo;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import steward.app.cli.client.Api;
import steward.app.cli.client.Approval;
import steward.app.cli.client.MissionFeed;
import steward.app.cli.client.Terminal;
import steward.app.stack.Deployment;
import steward.app.stack.Part;
import steward.app.stack.Patience;
import steward.app.stack.StackFailure;

/** One mission from goal to report, through the REST API, with a crash while the owner is deciding. */
final class Story {
    private static final Duration LIMIT = Duration.ofMinutes(3);

    private final Deployment deployment;
    private final Mailbox mailbox;
    private final Terminal terminal;
    private final boolean approveUnasked;

    Story(Deployment deployment, Mailbox mailbox, Terminal terminal, boolean approveUnasked) {
        this.deployment = deployment;
        this.mailbox = mailbox;
        this.terminal = terminal;
        this.approveUnasked = approveUnasked;
    }

    boolean tell() {
        scene("1. Steward starts, in a folder of its own");
        deployment.up();
        deployment.temporalUi().ifPresent(address -> terminal.say("  Watch the workflows at " + address));
        var api = Api.of(deployment);

        scene("2. You set a goal. The lead plans and hands out the work");
        terminal.quote("Goal", Script.GOAL);
        var id = api.post("/missions", Map.of("goal", Script.GOAL)).path("id").asString();
        var feed = new MissionFeed(api, id, terminal, MissionFeed.Style.WORDS);
        var card = await(feed, "ask for approval", Story::onlyTheCardIsLeft)
                .pending()
                .getFirst();

        scene("3. The server crashes before you have decided");
        crashAndRestart();
        expect(feed.look().pending().contains(card), "The card did not survive the crash.");
        expect(mailbox.received().isEmpty(), "An email went out before anyone had approved it.");
        terminal.say("  The same card still waits, and the mailbox is empty.");

        scene("4. You decide");
        var decision = decision();
        if (decision.isEmpty()) {
            terminal.warn("\nNo decision, so nothing was sent. Run the demo in a terminal, or with --yes.");
            return false;
        }
        boolean approved = decision.get();
        Approval.decide(api, card.id(), approved ? "approve" : "reject", null);
        var mission = await(
                        feed,
                        "report",
                        now -> approved ? now.over() : !now.reports().isEmpty())
                .mission();

        scene("5. The local mailbox");
        showMailbox(approved ? 1 : 0);
        expect(mission.status().equals(approved ? "completed" : "running"), "The mission is " + mission.state() + ".");
        terminal.say(
                approved
                        ? "\nThe mission is complete: asked first, sent once, nothing lost in the crash."
                        : "\nYou said no, so nothing was sent. The target is unmet, and a real mission would go on tomorrow.");
        terminal.say("To work with a real model, run `steward up`.");
        return true;
    }

    /** The lead and the email's author wait; the other specialists have finished. */
    private static boolean onlyTheCardIsLeft(MissionFeed.Snapshot now) {
        return !now.pending().isEmpty()
                && now.runs().stream().noneMatch(run -> run.status().equals("running"));
    }

    private void crashAndRestart() {
        var server = deployment.daemon(Part.APP);
        terminal.say("  kill -9 " + server.pid().orElseThrow());
        server.kill();
        deployment.up();
        terminal.say("  Back as pid " + server.pid().orElseThrow());
    }

    /** Empty when there is nobody to ask. */
    private Optional<Boolean> decision() {
        if (approveUnasked) {
            terminal.say("  Approved by --yes.");
            return Optional.of(true);
        }
        return terminal.ask("  Send the email above? [y/n]")
                .flatMap(answer -> switch (answer.toLowerCase(Locale.ROOT)) {
                    case "y", "yes", "approve" -> Optional.of(true);
                    case "n", "no", "reject" -> Optional.of(false);
                    default -> decision();
                });
    }

    private void showMailbox(int expected) {
        var emails = mailbox.received();
        terminal.say("  It holds " + emails.size() + (emails.size() == 1 ? " email." : " emails."));
        for (var email : emails) {
            terminal.quote("To", email.to());
            terminal.quote("Subject", email.subject());
            terminal.quote("Body", email.body());
        }
        expect(emails.size() == expected, "The mailbox should hold " + expected + ".");
    }

    private static MissionFeed.Snapshot await(MissionFeed feed, String step, Predicate<MissionFeed.Snapshot> reached) {
        expect(
                Patience.until(LIMIT, () -> {
                    var now = feed.look();
                    expect(now.runs().stream().allMatch(run -> run.error() == null), "An agent failed.");
                    return reached.test(now);
                }),
                "The mission did not " + step + " in time.");
        return feed.look();
    }

    private static void expect(boolean fact, String otherwise) {
        if (!fact) {
            throw new StackFailure(otherwise);
        }
    }

    private void scene(String title) {
        terminal.say("\n" + title);
    }
}
