package steward.app.demo;

import steward.app.cli.client.Terminal;
import steward.app.stack.Deployment;
import steward.app.stack.Disk;
import steward.app.stack.Part;

/** Ends the demo's deployment once, in the way of whichever comes first: the story's end, a failure or Ctrl-C. */
final class Stage {
    private final Deployment deployment;
    private final Terminal terminal;
    private boolean ended;

    Stage(Deployment deployment, Terminal terminal) {
        this.deployment = deployment;
        this.terminal = terminal;
        Runtime.getRuntime().addShutdownHook(new Thread(this::clear));
    }

    synchronized void clear() {
        if (!ended) {
            ended = true;
            deployment.daemon(Part.APP).kill();
            deployment.daemon(Part.TEMPORAL).kill();
            deployment.down();
            Disk.remove(deployment.home().root());
        }
    }

    synchronized void leaveForInspection() {
        if (!ended) {
            ended = true;
            deployment.down();
            terminal.warn("The demo failed. Its data and logs are kept in "
                    + deployment.home().root() + ".");
        }
    }
}
