package steward.app.cli;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import steward.app.cli.client.Approval;

/** Decides an approval. The command's name is the decision. */
abstract class Decide extends ClientCommand {
    @Parameters(paramLabel = "ID", description = "From `steward approvals`.")
    String id = "";

    @Option(names = "--note", description = "A word for the agent.")
    @Nullable
    String note;

    @Command(name = "approve", description = "Let a waiting action happen.")
    static final class Approve extends Decide {}

    @Command(name = "reject", description = "Refuse a waiting action.")
    static final class Reject extends Decide {}

    @Override
    final boolean run() {
        var decided = Approval.decide(api(), id, requireNonNull(spec).name(), note);
        return show(decided, Approval.class, approval -> approval.showOn(terminal()));
    }
}
