package steward.trials.chaos;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import steward.app.stack.Patience;
import steward.testkit.mail.Mail;
import steward.testkit.mail.Mailbox;

/** A mailbox for each server, so that a fault can be aimed at the one that is sending. */
final class PostOffice implements AutoCloseable {
    private static final Duration ANSWER_TIME = Duration.ofMillis(200);

    private record Ambush(
            Fault.Moment moment,
            Predicate<String> worthHitting,
            Consumer<String> strike,
            CompletableFuture<Void> over) {}

    private final Evidence evidence;
    private final List<Mailbox> mailboxes = new CopyOnWriteArrayList<>();
    private final AtomicReference<@Nullable Ambush> ambush = new AtomicReference<>();

    PostOffice(Evidence evidence) {
        this.evidence = evidence;
    }

    /** Returns the server's mail settings. */
    Map<String, String> openFor(String server) {
        var mailbox = new Mailbox();
        mailboxes.add(mailbox);
        mailbox.watch(new Mailbox.Watcher() {
            @Override
            public void beforeGreeting() {
                spring(Fault.Moment.BEFORE_GREETING, server);
            }

            @Override
            public void beforeAnswering(Mail mail) {
                var letter = new Letter(String.join(", ", mail.recipients()), mail.subject(), mail.body());
                evidence.arrivals.add(new Evidence.Arrival(letter, evidence.approved.contains(letter)));
                // A cancel would spare the mail its second try, and so hide what the fault is there to show.
                if (!evidence.taskNamedIn(letter.to()).job().isCancelled()) {
                    spring(Fault.Moment.BEFORE_ANSWER, server);
                }
                Uninterruptibles.sleepUninterruptibly(ANSWER_TIME);
            }
        });
        return mailbox.settings();
    }

    /** Holds the next send at that moment while {@code strike} runs, given the sender's name. False if none came. */
    boolean ambush(Fault.Moment moment, Duration patience, Predicate<String> worthHitting, Consumer<String> strike) {
        var laid = new Ambush(moment, worthHitting, strike, new CompletableFuture<>());
        ambush.set(laid);
        Patience.until(patience, laid.over()::isDone);
        if (ambush.compareAndSet(laid, null)) {
            return false;
        }
        laid.over().join();
        return true;
    }

    private void spring(Fault.Moment moment, String server) {
        Ambush laid = ambush.get();
        if (laid != null
                && laid.moment() == moment
                && laid.worthHitting().test(server)
                && ambush.compareAndSet(laid, null)) {
            try {
                laid.strike().accept(server);
                laid.over().complete(null);
            } catch (RuntimeException failure) {
                laid.over().completeExceptionally(failure);
            }
        }
    }

    @Override
    public void close() {
        mailboxes.forEach(Mailbox::close);
    }
}
