package steward.features.documents;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.Caller;
import steward.dispatch.Digests;
import steward.dispatch.Ids;
import steward.dispatch.db.Database;
import steward.domain.Refusal;
import steward.features.search.Audience;
import steward.features.search.Hit;
import steward.features.search.Query;
import steward.features.search.Search;

/** What the business has been taught. A document and its passages change in one transaction. */
@Component
final class Documents {
    static final String SELECT = "select " + Document.COLUMNS + " from documents";
    private static final String KIND = "document";

    /**
     * @param section the headings, page, slide or sheet within the document
     * @param relevant false if it shares no word with the query and is not close in meaning
     * @param foundBy the agent, if this is a finding and not the business's own document
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Citation(
            UUID documentId,
            String title,
            String source,
            @Nullable String section,
            String text,
            boolean relevant,
            @Nullable String foundBy,
            Instant updatedAt) {}

    private final Database db;
    private final Search search;
    private final Clock clock;

    Documents(Database db, Search search, Clock clock) {
        this.db = db;
        this.search = search;
        this.clock = clock;
    }

    /** Any file that was still being read for this document is dropped. */
    Document put(Document.Label label, String text) {
        String changes =
                "title = excluded.title, source = excluded.source, saved_by = excluded.saved_by, error = null, deleted_at = null";
        return db.transaction(() -> fill(open(label, changes), label.title(), text));
    }

    /** Keeps a file until it has been read. Till then, a document of this name stays as it is, deleted or not. */
    UUID hold(Document.Label label, UUID upload, byte[] content) {
        UUID id = open(label, "deleted_at = case when documents.version > 0 then documents.deleted_at end");
        db.update("update documents set upload = ?, upload_id = ?, error = null where id = ?", content, upload, id);
        return id;
    }

    /** Makes the document of this name, or changes it so, and locks it. */
    private UUID open(Document.Label label, String changes) {
        Instant now = clock.instant();
        return db.one(
                UUID.class,
                """
                insert into documents (id, kind, name, title, source, saved_by, created_at, updated_at) values (?, ?, ?, ?, ?, ?, ?, ?)
                on conflict (workspace_id, kind, name) do update set %s returning id""".formatted(changes),
                Ids.next(),
                label.kind(),
                Digests.ofText(label.name()),
                label.title(),
                label.source(),
                label.savedBy(),
                now,
                now);
    }

    private Document fill(UUID id, String title, String text) {
        int passages = search.put(KIND, id, Audience.STAFF, title, text);
        String digest = Digests.ofText(text);
        db.update("""
                update documents set text = ?, version = version + (digest is distinct from ?)::int, digest = ?, passages = ?,
                    upload = null, upload_id = null, updated_at = ? where id = ?""", text, digest, digest, passages, clock.instant(), id);
        return get(id);
    }

    Document get(UUID id) {
        return withProgress(db.list(Document.class, SELECT + " where id = ?", id)).stream()
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("document", id));
    }

    String text(UUID id) {
        return db.find(String.class, "select text from documents where id = ? and deleted_at is null", id)
                .orElseThrow(() -> Refusal.notFound("document", id));
    }

    Document delete(UUID id) {
        db.update(
                "update documents set deleted_at = coalesce(deleted_at, ?), upload = null, upload_id = null where id = ?",
                clock.instant(),
                id);
        search.remove(KIND, id);
        return get(id);
    }

    Document restore(UUID id) {
        if (db.update(
                        "update documents set deleted_at = null where id = ? and deleted_at is not null and version > 0",
                        id)
                == 1) {
            search.put(KIND, id, Audience.STAFF, get(id).title(), text(id));
        }
        return get(id);
    }

    boolean hasPageOtherThan(String url, String text) {
        return db.exists(
                "select from documents where kind = 'page' and name = ? and deleted_at is null and digest <> ?",
                Digests.ofText(url),
                Digests.ofText(text));
    }

    void deletePage(String url) {
        db.find(UUID.class, "select id from documents where kind = 'page' and name = ?", Digests.ofText(url))
                .ifPresent(this::delete);
    }

    List<Document> withProgress(List<Document> documents) {
        Map<String, Integer> left =
                search.unembedded(KIND, documents.stream().map(Document::id).toList());
        return documents.stream()
                .map(document ->
                        document.lacking(left.getOrDefault(document.id().toString(), 0)))
                .toList();
    }

    List<Citation> search(String text, Caller caller, @Nullable List<String> among, int limit) {
        List<Hit> hits =
                search.passages(Query.of(text, caller, KIND).among(among).limit(limit));
        Map<String, Document> documents = db
                .list(
                        Document.class,
                        SELECT + " where id = any (?::uuid[])",
                        hits.stream().map(Hit::id).toList())
                .stream()
                .collect(Collectors.toMap(document -> document.id().toString(), Function.identity()));
        return hits.stream()
                .flatMap(hit -> Stream.ofNullable(documents.get(hit.id())).map(document -> cite(document, hit)))
                .toList();
    }

    private static Citation cite(Document document, Hit hit) {
        int end = hit.heading().indexOf(" > ", Math.min(document.title().length(), 100));
        return new Citation(
                document.id(),
                document.title(),
                document.source(),
                end < 0 ? null : hit.heading().substring(end + 3),
                hit.text(),
                hit.relevant(),
                document.savedBy(),
                document.updatedAt());
    }
}
