package steward.trials.chaos;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import steward.app.stack.Part;
import steward.app.stack.Patience;
import steward.domain.Texts;
import steward.trials.Cluster;
import steward.trials.Node;

/** Carries out faults. It does not wait for one part to be back before it strikes another. */
final class Killer {
    private static final Duration WAIT_FOR_WORK = Duration.ofSeconds(30);
    private static final Duration WAIT_FOR_SEND = Duration.ofMinutes(2);

    private final Cluster cluster;
    private final Node api;
    private final List<Node> workers;
    private final Staff staff;
    private final PostOffice post;
    private final Consumer<String> progress;
    private final Map<Fault.Kind, Integer> byKind = new EnumMap<>(Fault.Kind.class);
    private int inModelCall;
    private int inSend;
    private int idle;

    Killer(Cluster cluster, Node api, List<Node> workers, Staff staff, PostOffice post, Consumer<String> progress) {
        this.cluster = cluster;
        this.api = api;
        this.workers = workers;
        this.staff = staff;
        this.post = post;
        this.progress = progress;
    }

    /** @param bait starts work that is sure to call the model and to send a mail */
    void strike(Fault fault, Runnable bait) {
        Uninterruptibles.sleepUninterruptibly(fault.lull());
        if (fault.moment() != Fault.Moment.MID_WORK) {
            victim(fault, nextWorker()).awaitUp();
            bait.run();
            if (post.ambush(
                    fault.moment(),
                    WAIT_FOR_SEND,
                    // A mail can still arrive from a worker that was struck a moment ago.
                    sender -> victim(fault, worker(sender)).isUp(),
                    sender -> hit(fault, victim(fault, worker(sender)), Texts.word(fault.moment())))) {
                inSend++;
                return;
            }
        }
        Node victim = victim(fault, nextWorker());
        victim.awaitUp();
        if (!staff.isThinking()) {
            bait.run();
        }
        if (Patience.until(WAIT_FOR_WORK, staff::isThinking)) {
            inModelCall++;
            hit(fault, victim, "mid_work");
        } else {
            idle++;
            hit(fault, victim, "with no work in sight");
        }
    }

    Report.Faults struck() {
        return new Report.Faults(byKind, inModelCall, inSend, idle);
    }

    private void hit(Fault fault, Node victim, String when) {
        boolean freeze = fault.kind() == Fault.Kind.FREEZE_WORKER;
        if (freeze) {
            victim.freeze(fault.length());
        } else {
            victim.kill(fault.length());
        }
        byKind.merge(fault.kind(), 1, Integer::sum);
        progress.accept((freeze ? "Froze " : "Killed ") + victim.name() + ", " + when.replace('_', ' '));
    }

    private Node victim(Fault fault, Node worker) {
        return switch (fault.kind()) {
            case KILL_WORKER, FREEZE_WORKER -> worker;
            case KILL_API -> api;
            case KILL_POSTGRES -> cluster.part(Part.POSTGRES);
            case KILL_TEMPORAL -> cluster.part(Part.TEMPORAL);
            case KILL_VALKEY -> cluster.part(Part.VALKEY);
        };
    }

    /** They take turns, but one that is up goes first, even if that leaves none. */
    private Node nextWorker() {
        var inTurn = (inModelCall + idle) % 2 == 0 ? workers : workers.reversed();
        return inTurn.stream().filter(Node::isUp).findFirst().orElse(inTurn.getFirst());
    }

    private Node worker(String name) {
        return workers.stream()
                .filter(worker -> worker.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("A mail came from " + name + ", which is no worker."));
    }
}
