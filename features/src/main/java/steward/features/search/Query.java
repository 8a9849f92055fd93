package steward.features.search;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Caller;
import steward.domain.Texts;

/** What to look for, and on whose behalf. */
public record Query(
        String text,
        List<String> kinds,
        List<Audience> audiences,
        int limit,
        @Nullable Collection<String> ids,
        Duration patience) {
    /** Only the start of a longer text counts. */
    private static final int LONGEST = 1000;

    public Query {
        text = Texts.head(text.strip(), LONGEST);
    }

    public static Query of(String text, List<Audience> audiences, String... kinds) {
        return new Query(text, List.of(kinds), audiences, 10, null, Duration.ofSeconds(5));
    }

    public static Query of(String text, Caller caller, String... kinds) {
        return of(text, Audience.of(caller), kinds);
    }

    public Query limit(int most) {
        return new Query(text, kinds, audiences, most, ids, patience);
    }

    /** Looks only at these records, such as those that passed a filter of the caller's own. Null means all. */
    public Query among(@Nullable Collection<String> records) {
        return new Query(text, kinds, audiences, limit, records, patience);
    }

    /** How long to spend first on embedding what was put just now. Until then, that is found only by its words. */
    public Query patience(Duration time) {
        return new Query(text, kinds, audiences, limit, ids, time);
    }
}
