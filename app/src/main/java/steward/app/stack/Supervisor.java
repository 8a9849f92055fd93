package steward.app.stack;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** Brings services to the state in which they run and answer, from whatever state they are in. */
final class Supervisor {
    /** A process that was just killed holds its ports for a moment. */
    private static final Duration PORT_RELEASE = Duration.ofSeconds(2);

    private static final Duration ANSWER_LIMIT = Duration.ofSeconds(60);

    private Supervisor() {}

    /** Looks only, so that a refusal leaves everything as it was. */
    static void checkPorts(List<? extends Service> services) {
        for (var service : services) {
            for (int port : service.ports()) {
                if (!Patience.until(PORT_RELEASE, () -> service.daemon.holds(port) || Ports.isFree(port))) {
                    throw new StackFailure(
                            "Port " + port + ", which " + service.name + " needs, is in use. Stop the program"
                                    + " that listens there, or set STEWARD_PORT to the first of ten free ports.");
                }
            }
        }
    }

    static void ensureRunning(List<? extends Service> services, Consumer<String> progress) {
        var outdated = services.stream().filter(service -> !service.isCurrent()).toList();
        var running =
                services.stream().filter(service -> !outdated.contains(service)).toList();
        for (var service : outdated) {
            progress.accept(
                    service.daemon.pid().isPresent()
                            ? "Restarting " + service.name + ": its program or settings changed"
                            : "Starting " + service.name);
            service.stop();
        }
        checkPorts(outdated);
        outdated.stream().map(Service::launch).toList().forEach(Runnable::run);
        for (var service : running) {
            // One that was killed a moment ago may still have looked alive.
            if (!Patience.until(ANSWER_LIMIT, () -> service.daemon.pid().isEmpty() || service.answers())) {
                throw new StackFailure(service.name + " runs but is not healthy. Read " + service.daemon.log()
                        + ", or run `steward down` and then `steward up`.");
            }
            if (service.daemon.pid().isEmpty()) {
                ensureRunning(List.of(service), progress);
            } else {
                service.configure();
            }
        }
    }
}
