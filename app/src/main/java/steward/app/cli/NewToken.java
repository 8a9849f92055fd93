package steward.app.cli;

import java.sql.SQLException;
import java.time.Clock;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import steward.app.server.DirectDatabase;
import steward.app.stack.Deployment;
import steward.app.stack.StackFailure;
import steward.domain.Refusal;
import steward.domain.WorkspaceId;
import steward.features.workspaces.TokenRecovery;

@Command(name = "token", description = "Replace an owner's lost API token. Needs the data folder, and no token.")
final class NewToken extends Subcommand {
    @Option(names = "--workspace", paramLabel = "ID", description = "Default: the first workspace.")
    @Nullable
    UUID workspace;

    @Option(names = "--keep-others", description = "Leave the owner's other tokens working.")
    boolean keepOthers;

    @Override
    boolean run() {
        Deployment deployment = deployment();
        TokenRecovery.Recovered recovered = recover(deployment);
        terminal()
                .say("A new token for " + recovered.owner() + " of " + recovered.workspace() + ", shown this once:\n  "
                        + recovered.token());
        terminal().say("Earlier tokens revoked: " + recovered.revoked() + ".");
        if (recovered.operator() && !keepOthers) {
            terminal()
                    .say(
                            deployment.keepToken(recovered.token())
                                    ? "The other commands use it from now on."
                                    : "Put it in place of STEWARD_TOKEN in your settings, which the other commands use.");
        }
        return true;
    }

    private TokenRecovery.Recovered recover(Deployment deployment) {
        try {
            return DirectDatabase.use(
                    deployment.serverSettings(),
                    db -> new TokenRecovery(db, Clock.systemUTC())
                            .recover(workspace == null ? null : new WorkspaceId(workspace), !keepOthers));
        } catch (SQLException failure) {
            throw new StackFailure(
                    "The database is out of reach. Run `steward up` first. (" + failure.getMessage() + ")");
        } catch (Refusal refusal) {
            throw new StackFailure(refusal.getMessage());
        }
    }
}
