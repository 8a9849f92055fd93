package steward.features.search;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Streams;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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

    /** Each costs one more search. */
    private static final int MOST_CROWDS = 3;

    /** Beyond this size a minute's changes hardly move a collection's statistics, and counting them would cost. */
    private static final int LARGE = 2000;

    /**
     * What all the near passages have in common, such as a name that is in each of them, says nothing of which is best.
     * So half of their mean is taken off the query before they are compared.
     */
    private static final String BY_MEANING = """
            with near as materialized (
                select * from passages_by_meaning(?::halfvec, ?, ?::text[], ?::text[], ?::text[], ?::text[], ?) order by similarity desc limit ?)
            select id, similarity, similarity + (vector <#> (select sum(vector) from near)) * 0.5 / ? as score from near""";

    private record Meaning(Embedder model, String vector) {}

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
        return spread(query, size, meaning(query), List.of());
    }

    private @Nullable Meaning meaning(Query query) {
        try {
            Embedder model = choice.serving().within(query.patience());
            // First, so that the time which a model takes to load does not use up the patience.
            var meaning = new Meaning(model, Vectors.literal(model.query(query.text())));
            backlog.catchUp(model, query);
            return meaning;
        } catch (Embedder.Unavailable unavailable) {
            LOG.debug("Searching by words alone: {}", unavailable.getMessage());
            return null;
        }
    }

    /** A record that holds most of the candidates keeps half of the places, and the others are sought again without it. */
    private List<Hit> spread(Query query, Size size, @Nullable Meaning meaning, List<String> without) {
        List<Hit> hits = candidates(query, size, meaning, without);
        List<Hit> crowd = hits.stream().collect(Collectors.groupingBy(Hit::id)).values().stream()
                .filter(ofOne -> ofOne.size() * 2 > hits.size())
                .findAny()
                .orElse(null);
        if (crowd == null || hits.size() < most(query) || without.size() == MOST_CROWDS) {
            return hits;
        }
        Hit last = crowd.get((query.limit() - 1) / 2);
        List<String> crowds =
                Stream.concat(without.stream(), Stream.of(last.id())).toList();
        Stream<Hit> others = spread(query, size, meaning, crowds).stream()
                .filter(Hit::relevant)
                .map(hit -> new Hit(
                        hit.kind(),
                        hit.id(),
                        hit.ordinal(),
                        hit.heading(),
                        hit.text(),
                        hit.score() * last.score(),
                        true));
        var seen = new HashSet<List<Object>>();
        return Streams.concat(hits.subList(0, hits.indexOf(last) + 1).stream(), others, hits.stream())
                .filter(hit -> seen.add(List.of(hit.kind(), hit.id(), hit.ordinal())))
                .toList();
    }

    private static int most(Query query) {
        return Math.max(CANDIDATES, query.limit());
    }

    private List<Hit> candidates(Query query, Size size, @Nullable Meaning meaning, List<String> without) {
        int most = most(query);
        List<String> audiences = Audience.keys(query.audiences());
        var fusion = new Fusion(most);
        fusion.addWords(db.list(
                Fusion.Scored.class,
                "select * from passages_by_words(?, ?::text[], ?::text[], ?::text[], ?::text[], ?, ?, ?)",
                Words.of(query.text()),
                query.kinds(),
                audiences,
                query.ids(),
                without,
                size.passages(),
                size.meanLength(),
                most));
        if (meaning != null) {
            fusion.addMeaning(
                    db.list(
                            Fusion.Scored.class,
                            BY_MEANING,
                            meaning.vector(),
                            meaning.model().name(),
                            query.kinds(),
                            audiences,
                            query.ids(),
                            without,
                            most,
                            most,
                            most),
                    meaning.model().closeFrom());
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
