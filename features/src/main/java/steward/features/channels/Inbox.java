package steward.features.channels;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.TransientDataAccessException;
import org.springframework.stereotype.Component;
import steward.dispatch.Ids;
import steward.dispatch.Outage;
import steward.dispatch.channels.Channel;
import steward.dispatch.channels.Incoming;
import steward.dispatch.channels.Post;
import steward.dispatch.channels.Undelivered;
import steward.dispatch.db.Database;
import steward.domain.ApprovalId;
import steward.domain.Refusal;

/**
 * What people send, from its arrival to its answer. An event is stored before the channel is told that it arrived.
 * Acting on it commits together with its answer, so it acts once; the answer then goes out like any other message.
 */
@Component
public final class Inbox {
    private static final Logger LOG = LoggerFactory.getLogger(Inbox.class);
    private static final Duration LEASE = Duration.ofSeconds(5);

    private record Unheard(UUID id, String channel, String sender, Incoming event) {}

    private record Owed(UUID id, String channel, String sender, Answer answer) {}

    private final Database db;
    private final Conversation conversation;
    private final Pairings pairings;
    private final Channels channels;
    private final Courier courier;
    private final Deliveries deliveries;
    private final Clock clock;
    private final Semaphore arrivals = new Semaphore(0);
    private final Outage answering = new Outage("Answering chats");

    Inbox(
            Database db,
            Conversation conversation,
            Pairings pairings,
            Channels channels,
            Courier courier,
            Deliveries deliveries,
            Clock clock) {
        this.db = db;
        this.conversation = conversation;
        this.pairings = pairings;
        this.channels = channels;
        this.courier = courier;
        this.deliveries = deliveries;
        this.clock = clock;
    }

    /** @param key the channel's own name for the event; a second one with the same key is dropped */
    public void store(String channel, String key, String sender, Incoming event) {
        if (db.one(
                Boolean.class,
                "select inbox_store(?, ?, ?, ?, ?, ?)",
                Ids.next(),
                channel,
                key,
                sender,
                event,
                clock.instant())) {
            arrivals.release();
        }
    }

    /** Returns early when this process stores an event. */
    void awaitArrival(Duration atMost) throws InterruptedException {
        var _ = arrivals.tryAcquire(atMost.toMillis(), TimeUnit.MILLISECONDS);
        arrivals.drainPermits();
    }

    /** Acts on every stored event and starts the answers that are due. Any number of processes may do this at once. */
    void work() {
        boolean more = true;
        while (more) {
            more = db.transaction(this::hearNext);
            Instant now = clock.instant();
            db.list(Owed.class, "select * from inbox_claim_answers(?, ?)", now, now.plus(LEASE))
                    .forEach(owed -> Thread.startVirtualThread(() -> answering.tolerate(() -> answer(owed))));
        }
    }

    private boolean hearNext() {
        Optional<Unheard> next = db.find(Unheard.class, "select * from inbox_next_event()");
        next.ifPresent(unheard -> owe(unheard.id(), hear(unheard), clock.instant()));
        return next.isPresent();
    }

    /** An event that fails is undone and answered, or it would hold up its sender for ever. */
    private Answer hear(Unheard unheard) {
        try {
            return Savepoint.around(db, () -> conversation.hear(unheard.channel(), unheard.sender(), unheard.event()));
        } catch (Refusal refusal) {
            return Answer.to(unheard.event(), refusal.getMessage());
        } catch (TransientDataAccessException worthRetrying) {
            throw worthRetrying;
        } catch (RuntimeException fault) {
            LOG.error("Could not act on event {} from {}", unheard.id(), unheard.channel(), fault);
            return Answer.to(unheard.event(), "Something went wrong, and nothing was done. Please try again.");
        }
    }

    private void answer(Owed owed) {
        Channel channel = channels.named(owed.channel());
        Answer.ToPress toPress = owed.answer().toPress();
        if (toPress != null) {
            channel.acknowledge(toPress.press().pressId(), toPress.text());
        }
        Optional<Pairing> pairing = pairings.of(owed.channel(), owed.sender());
        if (pairing.isPresent()) {
            Instant again = db.<@Nullable Instant>in(pairing.get().workspaceId(), () -> deliver(owed, pairing.get()));
            owe(owed.id(), again == null ? null : owed.answer(), again);
            return;
        }
        // A stranger has no workspace to keep records in, and gets one try.
        owe(owed.id(), null, null);
        try {
            for (Post post : owed.answer().posts()) {
                channel.send(owed.sender(), post);
            }
        } catch (Undelivered failure) {
            LOG.debug("Could not answer a chat that is not paired: {}", failure.getMessage());
        }
    }

    private @Nullable Instant deliver(Owed owed, Pairing to) {
        Answer answer = owed.answer();
        ApprovalId prompts = answer.prompts();
        for (int index = 0; index < answer.posts().size(); index++) {
            Instant again = courier.send(
                    new Parcel(
                            "answer:" + owed.id() + ":" + index,
                            prompts == null ? Parcel.Purpose.ANSWER : Parcel.Purpose.PROMPT,
                            prompts == null ? null : prompts.value(),
                            answer.posts().get(index),
                            ""),
                    to);
            if (again != null) {
                return again;
            }
        }
        Answer.ToPress toPress = answer.toPress();
        if (toPress == null || !toPress.closes()) {
            return null;
        }
        Optional<Delivery> pressed = deliveries.message(to, toPress.press().messageId());
        return pressed.isEmpty() ? null : courier.amend(pressed.get(), to, toPress.text(), List.of());
    }

    private void owe(UUID id, @Nullable Answer answer, @Nullable Instant due) {
        db.one(Boolean.class, "select inbox_owe(?, ?, ?)", id, answer, due);
    }
}
