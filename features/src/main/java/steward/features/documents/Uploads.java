package steward.features.documents;

import com.google.common.base.Throwables;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.springframework.stereotype.Component;
import steward.dispatch.Ids;
import steward.dispatch.db.Database;
import steward.dispatch.jobs.JobHandler;
import steward.dispatch.jobs.JobKind;
import steward.dispatch.jobs.JobTry;
import steward.dispatch.jobs.Jobs;
import steward.dispatch.jobs.Priority;
import steward.dispatch.notices.Notices;
import steward.domain.FileData;
import steward.domain.Refusal;

/** Reads an uploaded file while its sender waits, so that a bad one is refused outright. A slow one goes to a job. */
@Component
final class Uploads implements JobHandler<Uploads.Unread> {
    private static final JobKind<Unread> KIND = new JobKind<>("read_document", Unread.class, Priority.NORMAL);

    private static final String SAME = " where id = ? and upload_id = ?";

    /** The request's transaction is open meanwhile, and PostgreSQL ends one that idles for ten seconds. */
    private static final Duration WHILE_THEY_WAIT = Duration.ofSeconds(7);

    /** @param upload tells this file from a later one of the same name */
    record Unread(UUID document, UUID upload, String name, Document.Label label) {}

    private final Database db;
    private final Documents documents;
    private final Jobs jobs;
    private final Notices notices;

    Uploads(Database db, Documents documents, Jobs jobs, Notices notices) {
        this.db = db;
        this.documents = documents;
        this.jobs = jobs;
        this.notices = notices;
    }

    /** @param background do not try to read it now */
    Document take(Document.Label label, FileData file, boolean background) {
        Optional<String> text = background && file.content().length > 0 ? Optional.empty() : readNow(file);
        if (text.isPresent()) {
            return documents.put(label, text.get());
        }
        UUID upload = Ids.next();
        var unread = new Unread(documents.hold(label, upload, file.content()), upload, file.name(), label);
        jobs.enqueue(KIND, unread);
        return documents.get(unread.document());
    }

    @Override
    public JobKind<Unread> kind() {
        return KIND;
    }

    @Override
    public void run(Unread unread, JobTry job) throws InterruptedException {
        byte[] content = db.find(
                        byte[].class, "select upload from documents" + SAME, unread.document(), unread.upload())
                .orElse(null);
        if (content == null) {
            return;
        }
        // A try that hangs or kills its worker cannot report, so the last one does nothing else.
        if (job.isLast()) {
            job.completeWith(() -> fail(
                    unread, "'" + unread.name() + "' could not be read in several tries. Split it, or save it again."));
            return;
        }
        try {
            String text = TextExtractor.extract(unread.name(), content).text();
            job.completeWith(() -> db.find(
                            UUID.class,
                            "select id from documents" + SAME + " for update",
                            unread.document(),
                            unread.upload())
                    .ifPresent(_ -> documents.put(unread.label(), text)));
        } catch (Refusal refusal) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            job.completeWith(() -> fail(unread, refusal.getMessage()));
        }
    }

    /** A document that never had a text leaves the list. Its id still tells why. */
    private void fail(Unread unread, String why) {
        db.update(
                "update documents set upload = null, upload_id = null, error = ?, deleted_at = case when version = 0 then updated_at else deleted_at end"
                        + SAME,
                why,
                unread.document(),
                unread.upload());
        notices.post("document:" + unread.upload(), "A document could not be read", why, null, null);
    }

    private static Optional<String> readNow(FileData file) {
        var reading = new FutureTask<>(
                () -> TextExtractor.extract(file.name(), file.content()).text());
        Thread.ofPlatform().daemon().name("reading").start(reading);
        try {
            return Optional.of(reading.get(WHILE_THEY_WAIT.toMillis(), TimeUnit.MILLISECONDS));
        } catch (TimeoutException _) {
            return Optional.empty();
        } catch (ExecutionException | InterruptedException failure) {
            Throwables.throwIfUnchecked(Objects.requireNonNullElse(failure.getCause(), failure));
            throw new IllegalStateException(failure);
        } finally {
            reading.cancel(true);
        }
    }
}
