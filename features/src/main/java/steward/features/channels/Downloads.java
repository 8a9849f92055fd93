package steward.features.channels;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.Outage;
import steward.dispatch.channels.Channel;
import steward.dispatch.channels.Incoming;
import steward.dispatch.channels.Undelivered;
import steward.dispatch.db.Database;
import steward.dispatch.models.Models;
import steward.dispatch.work.Nudges;
import steward.domain.FileData;
import steward.domain.Refusal;
import steward.features.files.StoredFile;
import steward.features.files.StoredFiles;

/**
 * Fetches the files that people send, each on its own thread and outside any transaction. The event stays in the
 * inbox meanwhile, so its sender's later messages wait their turn, and a restart fetches it again.
 */
@Component
final class Downloads {
    private static final Duration LEASE =
            Channel.DEADLINE.plus(Channel.FILE_DEADLINE).plusSeconds(5);
    private static final Duration RETRY_AFTER = Duration.ofSeconds(2);
    private static final Duration GIVE_UP_AFTER = Duration.ofMinutes(1);
    /** Files that were sent together arrive as separate events, within moments. */
    private static final Duration GROUP_ARRIVES_WITHIN = Duration.ofSeconds(1);

    private final Database db;
    private final Channels channels;
    private final Pairings pairings;
    private final StoredFiles files;
    private final Models models;
    private final OwedAnswers answers;
    private final Nudges nudges;
    private final Clock clock;
    private final Outage outage = new Outage("Fetching files from chats");

    Downloads(
            Database db,
            Channels channels,
            Pairings pairings,
            StoredFiles files,
            Models models,
            OwedAnswers answers,
            Nudges nudges,
            Clock clock) {
        this.db = db;
        this.channels = channels;
        this.pairings = pairings;
        this.files = files;
        this.models = models;
        this.answers = answers;
        this.nudges = nudges;
        this.clock = clock;
    }

    /** Call in the transaction that holds the event. A stranger's file is not fetched. */
    boolean start(Inbox.Unheard unheard, Incoming.Upload upload) {
        Optional<Pairing> from = pairings.of(unheard.channel(), unheard.sender());
        from.ifPresent(pairing -> {
            defer(unheard.id(), upload, clock.instant().plus(LEASE));
            db.afterCommit(() ->
                    Thread.startVirtualThread(() -> outage.tolerate(() -> db.runIn(pairing.workspaceId(), () -> {
                        fetch(unheard, upload, pairing);
                        nudges.send(Inbox.NEWS);
                    }))));
        });
        return from.isPresent();
    }

    private void fetch(Inbox.Unheard unheard, Incoming.Upload upload, Pairing from) {
        try {
            if (upload.size() > FileData.MAX_BYTES) {
                throw FileData.tooLarge("'" + upload.name() + "'");
            }
            if (upload.spoken()) {
                models.requireTranscription("fast");
            }
            byte[] content = channels.named(from.channel()).fetch(upload.reference());
            StoredFile file = files.attach(new FileData(upload.name(), upload.mediaType(), content), from.caller());
            if (upload.group() != null) {
                Uninterruptibles.sleepUninterruptibly(
                        Duration.between(clock.instant(), unheard.receivedAt().plus(GROUP_ARRIVES_WITHIN)));
            }
            db.atomically(() -> passOn(unheard.id(), upload, file));
        } catch (Refusal refusal) {
            answers.owe(unheard.id(), Answer.of(refusal.getMessage()), clock.instant());
        } catch (Undelivered failure) {
            if (failure.kind() != Undelivered.Kind.REFUSED
                    && clock.instant().isBefore(unheard.receivedAt().plus(GIVE_UP_AFTER))) {
                defer(unheard.id(), upload, clock.instant().plus(RETRY_AFTER));
            } else {
                answers.owe(
                        unheard.id(),
                        Answer.of("I could not fetch '" + upload.name()
                                + "', so your message was not passed on. Send it again. " + failure.getMessage()),
                        clock.instant());
            }
        } catch (RuntimeException fault) {
            if (Database.isOutage(fault)) {
                throw fault;
            }
            answers.owe(unheard.id(), Inbox.afterFault(unheard, fault), clock.instant());
        }
    }

    /** The last file of a group carries them all, so that they make one message. */
    private void passOn(UUID event, Incoming.Upload upload, StoredFile file) {
        Incoming.Text message = upload.message().plus(new Incoming.Text("", null, List.of(file.id())));
        Inbox.Unheard next = upload.group() == null
                ? null
                : db.find(Inbox.Unheard.class, "select * from inbox_event_after(?)", event)
                        .orElse(null);
        if (next != null
                && next.event() instanceof Incoming.Upload sibling
                && Objects.equals(sibling.group(), upload.group())) {
            defer(next.id(), sibling.after(message), null);
            answers.owe(event, null, null);
        } else {
            defer(event, message, null);
        }
    }

    private void defer(UUID id, Incoming event, @Nullable Instant until) {
        db.one(Boolean.class, "select inbox_defer(?, ?, ?)", id, event, until);
    }
}
