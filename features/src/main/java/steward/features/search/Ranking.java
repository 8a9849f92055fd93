package steward.features.search;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import steward.dispatch.db.Database;
import steward.domain.WorkspaceId;

/** Finds the best passages by BM25 and the nearest by meaning, and fuses the two lists. */
@Component
final class Ranking {
    private static final Logger LOG = LoggerFactory.getLogger(Ranking.class);
    private static final int CANDIDATES = 50;

    /** Beyond this size a minute's changes hardly move a collection's statistics, and counting them would cost. */
    private static final int LARGE = 2000;

    /**
     * What all the near passages have in common, such as a name that is in each of them, says nothing of which is best.
     * So half of their mean is taken off the query before they are compared.
     */
    private static final String BY_MEANING = """
            with near as materialized (
                select * from passages_by_meaning(?::halfvec, ?, ?::text[], ?::text[], ?::bigint[], ?) order by similarity desc limit ?)
            select id, similarity, similarity + (vector <#> (select sum(vector) from near)) * 0.5 / ? as score from near""";

    private record Size(long passages, double meanLength) {}

    private record Shelf(WorkspaceId workspace, List<String> kinds, List<Audience> audiences) {}

    private record Row(long id, String kind, String sourceId, int ordinal, String heading, String text) {}

    private final Cache<Shelf, Size> largeSizes = Caffeine.newBuilder()
            .maximumSize(1000)
            .expireAfterWrite(Duration.ofMinutes(1))
            .build();
    private final Database db;
    private final ModelChoice choice;
    private final Backlog backlog;

    Ranking(Database db, ModelChoice choice, Backlog backlog) {
        this.db = db;
        this.choice = choice;
        this.backlog = backlog;
    }

    List<Hit> rank(Query query) {
        Size size = size(query);
        if (size.passages() == 0 || query.text().isEmpty()) {
            return List.of();
        }
        int most = Math.max(CANDIDATES, query.limit());
        List<String> audiences = Audience.keys(query.audiences());
        List<Long> within = query.ids() == null
                ? null
                : db.list(
                        Long.class,
                        "select id from passages where kind = any (?::text[]) and source_id = any (?::text[])",
                        query.kinds(),
                        query.ids());
        var fusion = new Fusion(most);
        fusion.addWords(db.list(
                Fusion.Scored.class,
                "select * from passages_by_words(?, ?::text[], ?::text[], ?::bigint[], ?, ?, ?)",
                Words.of(query.text()),
                query.kinds(),
                audiences,
                within,
                size.passages(),
                size.meanLength(),
                most));
        try {
            Embedder model = choice.serving();
            backlog.catchUp(model, query);
            String vector = Vectors.literal(model.query(query.text()));
            fusion.addMeaning(
                    db.list(
                            Fusion.Scored.class,
                            BY_MEANING,
                            vector,
                            model.name(),
                            query.kinds(),
                            audiences,
                            within,
                            most,
                            most,
                            most),
                    model.closeFrom());
        } catch (Embedder.Unavailable unavailable) {
            LOG.debug("Searching by words alone: {}", unavailable.getMessage());
        }
        return db.list(Row.class, """
                        select id, kind, source_id, ordinal, heading, text from unnest(?::bigint[]) found (passage),
                        lateral (select * from passages where id = passage offset 0) p where audience = any (?::text[])""", fusion.ids(), audiences).stream()
                .sorted(Comparator.comparingDouble((Row row) -> fusion.score(row.id()))
                        .thenComparingLong(Row::id)
                        .reversed())
                .map(row -> new Hit(
                        row.kind(),
                        row.sourceId(),
                        row.ordinal(),
                        row.heading(),
                        row.text(),
                        fusion.score(row.id()),
                        fusion.relevant(row.id())))
                .toList();
    }

    private Size size(Query query) {
        var shelf = new Shelf(db.workspace(), query.kinds(), query.audiences());
        Size size = largeSizes.getIfPresent(shelf);
        if (size == null) {
            size = db.one(Size.class, """
                    select count(*) as passages, greatest(avg(length), 1) as mean_length from passages
                    where kind = any (?::text[]) and audience = any (?::text[])""", query.kinds(), Audience.keys(query.audiences()));
            if (size.passages() > LARGE) {
                largeSizes.put(shelf, size);
            }
        }
        return size;
    }
}
