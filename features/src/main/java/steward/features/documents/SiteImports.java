package steward.features.documents;

import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.Digests;
import steward.dispatch.db.Database;
import steward.dispatch.db.Listing;
import steward.dispatch.db.Page;
import steward.dispatch.jobs.Jobs;
import steward.dispatch.work.Nudges;
import steward.domain.Refusal;

/** The state of each import of a site. It is all in rows, so a new worker goes on where the last one stopped. */
@Component
final class SiteImports {
    /** An import looks at no more addresses than this many times its pages. */
    private static final int ADDRESSES_A_PAGE = 4;

    private static final int UNFOLLOWED_LISTED = 200;

    private static final String SELECT = """
            select *, ended_at is not null as ended,
                case when ended_at is null then 'running' when error is null then 'completed' else 'failed' end as status
            from site_imports, lateral (
                select count(*) filter (where state = 'read') as pages_read, count(*) filter (where state = 'waiting') as pages_left,
                    coalesce(json_agg(json_build_object('url', p.url, 'reason', reason) order by position) filter (where state in ('skipped', 'unfollowed')), '[]') as skipped
                from site_pages p where import_id = id) pages""";

    enum State {
        READ,
        MOVED,
        SKIPPED
    }

    record Skipped(String url, String reason) {}

    /** @param pagesLeft found but not read. Once it has ended, these are the pages past {@code max_pages}. */
    record SiteImport(
            UUID id,
            String url,
            int maxPages,
            String status,
            boolean ended,
            int pagesRead,
            int pagesLeft,
            List<Skipped> skipped,
            @Nullable String error,
            Instant createdAt,
            @Nullable Instant endedAt) {}

    private final Database db;
    private final Jobs jobs;
    private final Nudges nudges;
    private final Clock clock;

    SiteImports(Database db, Jobs jobs, Nudges nudges, Clock clock) {
        this.db = db;
        this.jobs = jobs;
        this.nudges = nudges;
        this.clock = clock;
    }

    /** Starting the same id again changes nothing. */
    SiteImport start(UUID id, URI url, int maxPages) {
        return db.transaction(() -> {
            if (db.update(
                            "insert into site_imports (id, url, max_pages, created_at) values (?, ?, ?, ?) on conflict do nothing",
                            id,
                            url.toString(),
                            maxPages,
                            clock.instant())
                    == 1) {
                db.update("insert into site_pages (import_id, url) values (?, ?)", id, url.toString());
                jobs.enqueue(Crawl.KIND, new Crawl.Of(id));
            }
            return get(id);
        });
    }

    SiteImport get(UUID id) {
        return db.find(SiteImport.class, SELECT + " where id = ?", id)
                .orElseThrow(() -> Refusal.notFound("site import", id));
    }

    Page<SiteImport> list(Listing.Paged paged) {
        return new Listing(SELECT).page(db, SiteImport.class, paged, SiteImport::id);
    }

    Optional<URI> next(SiteImport site) {
        return site.ended() || site.pagesRead() >= site.maxPages()
                ? Optional.empty()
                : db.find(
                                String.class,
                                "select url from site_pages where import_id = ? and state = 'waiting' order by position limit 1",
                                site.id())
                        .map(URI::create);
    }

    /** Adds to the queue the pages that earlier imports read, which may no longer be linked. Returns whether any was new. */
    boolean revisit(SiteImport site) {
        URI start = URI.create(site.url());
        return site.pagesRead() > 0
                && site.pagesRead() < site.maxPages()
                && !site.ended()
                && queue(
                                site,
                                db
                                        .list(
                                                String.class,
                                                "select source from documents where kind = 'page' and deleted_at is null order by id")
                                        .stream()
                                        .map(URI::create)
                                        .filter(url -> Addresses.covers(start, url))
                                        .toList())
                        > 0;
    }

    int queue(SiteImport site, List<URI> links) {
        return db.update(
                """
                insert into site_pages (import_id, url)
                select ?, link from unnest(?::text[]) with ordinality found (link, n)
                where not exists (select from site_pages where import_id = ? and url = link and state <> 'unfollowed')
                order by n limit greatest(0, ? - (select count(*) from site_pages where import_id = ? and state <> 'unfollowed'))
                on conflict (workspace_id, import_id, url) do update set state = 'waiting', reason = null""",
                site.id(),
                links.stream().map(URI::toString).distinct().toList(),
                site.id(),
                site.maxPages() * ADDRESSES_A_PAGE,
                site.id());
    }

    /** Lists links as skipped. They take no place in the queue. */
    void leave(SiteImport site, List<URI> links, String reason) {
        db.update(
                """
                insert into site_pages (import_id, url, state, reason)
                select ?, link, 'unfollowed', ? from unnest(?::text[]) link
                where not exists (select from site_pages where import_id = ? and url = link)
                limit greatest(0, ? - (select count(*) from site_pages where import_id = ? and state = 'unfollowed')) on conflict do nothing""",
                site.id(),
                reason,
                links.stream().map(URI::toString).distinct().toList(),
                site.id(),
                UNFOLLOWED_LISTED,
                site.id());
    }

    void mark(SiteImport site, URI url, State state, @Nullable String reason) {
        db.update(
                "update site_pages set state = ?, reason = ? where import_id = ? and url = ?",
                state,
                reason,
                site.id(),
                url.toString());
    }

    /** Whether this import has read the same text under another address, such as / and /index.html. */
    boolean hasRead(SiteImport site, String text) {
        return db.exists("""
                select from documents d join site_pages p on p.url = d.source
                where d.kind = 'page' and d.digest = ? and p.import_id = ? and p.state = 'read'""", Digests.ofText(text), site.id());
    }

    void end(UUID id, @Nullable String error) {
        db.update(
                "update site_imports set ended_at = ?, error = ? where id = ? and ended_at is null",
                clock.instant(),
                error,
                id);
        db.afterCommit(() -> nudges.send(id));
    }
}
