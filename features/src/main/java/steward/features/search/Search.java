package steward.features.search;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/**
 * Search by words and by meaning, for every kind of record. A put joins the caller's transaction, in which the caller
 * should hold the lock on its record. Words are searchable at commit, and vectors follow in the background. The
 * in-process model loads with the first put or search, so a server that should stay small does neither at start-up.
 */
@Component
public final class Search {
    private final Index index;
    private final Ranking ranking;

    Search(Index index, Ranking ranking) {
        this.index = index;
        this.ranking = ranking;
    }

    /**
     * Makes this text all that is known under the kind and id. Putting the same again costs little.
     *
     * @param text Markdown or plain, of any length
     * @return how many passages it made
     */
    public int put(String kind, Object id, Audience audience, String title, String text) {
        return put(kind, id, audience, Cutter.cut(title, text));
    }

    /** As above, for passages that the caller has cut itself, each of a few thousand characters at most. */
    public int put(String kind, Object id, Audience audience, List<Passage> passages) {
        return index.replace(kind, id.toString(), audience, passages);
    }

    public void remove(String kind, Object id) {
        remove(kind, List.of(id));
    }

    public void remove(String kind, Collection<?> ids) {
        index.remove(kind, ids.stream().map(Object::toString).toList());
    }

    /** Best first. The nearest passages come back even if none is near: see {@link Hit#relevant}. */
    public List<Hit> passages(Query query) {
        return ranking.rank(query).stream().limit(query.limit()).toList();
    }

    /** As {@link #passages}, with only the best passage of each record. */
    public List<Hit> records(Query query) {
        var seen = new HashSet<List<String>>();
        return ranking.rank(query).stream()
                .filter(hit -> seen.add(List.of(hit.kind(), hit.id())))
                .limit(query.limit())
                .toList();
    }

    /** For each of these records that is not yet wholly searchable by meaning, how many passages are left. */
    public Map<String, Integer> unembedded(String kind, Collection<?> ids) {
        return index.unembedded(kind, ids.stream().map(Object::toString).toList());
    }
}
