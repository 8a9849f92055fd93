package steward.app.cli;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import steward.app.cli.client.Terminal;
import steward.app.stack.Deployment;
import steward.app.stack.EnvFile;
import steward.app.stack.Home;
import steward.dispatch.settings.BadSetting;
import steward.dispatch.settings.Settings;

/** What every command has: the terminal and the deployment that the settings name. */
abstract class Subcommand implements Callable<Integer> {
    @Spec
    @Nullable
    CommandSpec spec;

    /** Returns whether all is well. */
    abstract boolean run();

    @Override
    public final Integer call() {
        return run() ? 0 : 1;
    }

    final Cli cli() {
        return (Cli) requireNonNull(spec).root().userObject();
    }

    final Terminal terminal() {
        return cli().terminal();
    }

    final Deployment deployment() {
        return new Deployment(EnvFile.under(cli().environment()), terminal()::say);
    }

    /** For stopping and looking, which a mistake in the settings must not prevent. */
    final Deployment deploymentDespiteMistakes() {
        try {
            return deployment();
        } catch (BadSetting mistake) {
            terminal().warn(mistake.getMessage());
            var home = Home.of(new Settings(cli().environment()));
            return new Deployment(
                    new Settings(Map.of("STEWARD_HOME", home.root().toString())), terminal()::say);
        }
    }

    final ParameterException mistake(String message) {
        return new ParameterException(requireNonNull(spec).commandLine(), message);
    }
}
