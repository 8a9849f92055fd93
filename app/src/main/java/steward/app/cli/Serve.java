package steward.app.cli;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import steward.app.server.OldGarbage;
import steward.app.server.Server;
import steward.app.stack.StackFailure;
import steward.dispatch.settings.BadSetting;
import steward.dispatch.settings.Settings;

@Command(name = "serve", description = "Run only the server, in this process, configured by the environment alone.")
final class Serve extends Subcommand {
    @Option(names = "--role", paramLabel = "api|worker|all", description = "Default: STEWARD_ROLE, or all.")
    @Nullable
    String role;

    @Override
    boolean run() {
        // The embedding tokenizer would otherwise report to its makers. These also cover a server started by hand.
        System.setProperty("OPT_OUT_TRACKING", "true");
        System.setProperty("ai.djl.offline", "true");
        var settings = new Settings(cli().environment()).with(role == null ? Map.of() : Map.of("STEWARD_ROLE", role));
        try {
            Server.start(settings);
            OldGarbage.keepCollecting();
        } catch (BadSetting mistake) {
            throw mistake;
        } catch (RuntimeException failure) {
            // Spring has logged the whole trace. The cause goes last, where `up` and people look.
            var cause = Throwables.getRootCause(failure);
            throw new StackFailure(
                    "The server could not start: " + (cause instanceof BadSetting ? cause.getMessage() : cause));
        }
        // Until a signal ends the JVM, whose shutdown hook closes the server.
        Uninterruptibles.joinUninterruptibly(Thread.currentThread());
        return true;
    }
}
