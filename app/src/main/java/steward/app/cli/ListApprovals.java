package steward.app.cli;

import picocli.CommandLine.Command;
import steward.app.cli.client.Approval;

@Command(name = "approvals", description = "Show, whole, each action that waits for your decision.")
final class ListApprovals extends ClientCommand {
    @Override
    boolean run() {
        var pending = api().all("/approvals?status=pending").reversed();
        return showAll(pending, Approval.class, "Nothing waits for your decision.", approval -> {
            approval.showOn(terminal());
            terminal().say(approval.howToDecide() + "\n");
        });
    }
}
