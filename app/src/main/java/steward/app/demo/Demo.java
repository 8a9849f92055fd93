package steward.app.demo;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import steward.app.cli.client.Terminal;
import steward.app.stack.Deployment;
import steward.app.stack.Ports;
import steward.dispatch.settings.Settings;

/** Provides what the {@link Story} needs: a real deployment in a folder of its own, and two labelled stand-ins. */
public final class Demo {
    /** All that is taken from the owner's environment. Their keys, bot and mail account stay out of it. */
    private static final Set<String> INHERITED = Set.of("PATH", "HOME", "LANG", "LC_ALL", "TZ", "STEWARD_CACHE");

    private Demo() {}

    /** Returns whether the story ended as it should for the decision taken. */
    public static boolean play(Settings environment, Terminal terminal, boolean approveUnasked) {
        try (var model = new ScriptedModel();
                var mailbox = new Mailbox()) {
            var inherited = new HashMap<>(environment.asMap());
            inherited.keySet().retainAll(INHERITED);
            var settings = new Settings(inherited)
                    .with(model.settings())
                    .with(Map.of(
                            "STEWARD_HOME",
                                    Files.createTempDirectory("steward-demo-").toString(),
                            "STEWARD_PORT", Integer.toString(Ports.free().app()),
                            "SMTP_URL", mailbox.url(),
                            "MAIL_FROM", "hello@bakery.example"));
            var deployment = new Deployment(settings, line -> terminal.say("  " + line));
            terminal.say("""
                    This is the real Steward on real PostgreSQL, Temporal and Valkey, with two stand-ins:
                      the model is SCRIPTED, so the agents' words are fixed, and
                      the mailbox is LOCAL, so no email leaves this machine.""");
            var stage = new Stage(deployment, terminal);
            try {
                boolean endedWell = new Story(deployment, mailbox, terminal, approveUnasked).tell();
                stage.clear();
                return endedWell;
            } finally {
                stage.leaveForInspection();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
