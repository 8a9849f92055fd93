package steward.features.memory;

import static java.util.stream.Collectors.joining;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.Ids;
import steward.dispatch.db.Database;
import steward.dispatch.jobs.Jobs;
import steward.features.search.Audience;
import steward.features.search.Hit;
import steward.features.search.Query;
import steward.features.search.Search;

/** Facts by key. A key holds one fact for each audience, and what it held before is history that no search finds. */
@Component
public final class Memories {
    /** Takes the present time. */
    static final String LIVE = "deleted_at is null and (expires_at is null or expires_at > ?)";

    private static final String KIND = "memory";
    private static final int PAST_KEPT = 50;

    /** "supplier.milk_price" helps to find its memory. "D1:3" and "3f9a" would only blur it. */
    private static final Pattern KEY_WORD = Pattern.compile("(?<![\\p{L}\\p{N}])\\p{L}{3,}(?![\\p{L}\\p{N}])");

    /** @param savedBy the agent, or null for a person or Steward itself */
    public record Fact(
            String key,
            String content,
            List<String> tags,
            @Nullable Instant expiresAt,
            @Nullable String savedBy) {}

    record Past(String content, Instant heldFrom, Instant heldUntil) {}

    private final Database db;
    private final Search search;
    private final Jobs jobs;
    private final Clock clock;

    Memories(Database db, Search search, Jobs jobs, Clock clock) {
        this.db = db;
        this.search = search;
        this.jobs = jobs;
        this.clock = clock;
    }

    /** Joins the caller's transaction. Keys match without regard to case. */
    public Memory save(Audience audience, Fact fact) {
        return db.transaction(() -> {
            Instant now = clock.instant();
            // The earlier content is read under the row's lock, so two corrections at once lose no history.
            Memory.Row before = db.one(
                    Memory.Row.class,
                    """
                    insert into memories (id, audience, key, content, tags, created_at, updated_at) values (?, ?, ?, ?, '{}', ?, ?)
                    on conflict (workspace_id, audience, folded_key) do update set key = memories.key returning *""",
                    Ids.next(),
                    audience.key(),
                    fact.key().strip(),
                    fact.content(),
                    now,
                    now);
            if (!before.content().equals(fact.content())) {
                archive(before, now);
            }
            return index(db.one(
                    Memory.Row.class,
                    "update memories set content = ?, tags = ?, saved_by = ?, expires_at = ?, deleted_at = null, updated_at = ? where id = ? returning *",
                    fact.content(),
                    tags(fact.tags()),
                    fact.savedBy(),
                    fact.expiresAt(),
                    now,
                    before.id()));
        });
    }

    /**
     * The memories that bear on a text, best first. Every run is given these unasked, so this is for callers that need
     * them outside one. Call outside a transaction.
     */
    public List<Memory> recall(String text, List<Audience> audiences, int limit) {
        return live(
                search.records(query(text, audiences, limit).patience(Duration.ofMillis(500))).stream()
                        .filter(Hit::relevant)
                        .toList(),
                limit);
    }

    /** The nearest, near or not, and with time to take in a burst of memories that were saved just now. */
    List<Memory> nearest(String text, List<Audience> audiences, @Nullable List<String> among, int limit) {
        return live(search.records(query(text, audiences, limit).among(among).patience(Duration.ofSeconds(20))), limit);
    }

    /** The fact keeps its date and its author, by which a run weighs it against others. */
    Memory relabel(UUID id, List<String> tags, @Nullable Instant expiresAt) {
        return index(db.one(
                Memory.Row.class,
                "update memories set tags = ?, expires_at = ? where id = ? returning *",
                tags(tags),
                expiresAt,
                id));
    }

    Memory setDeleted(UUID id, boolean deleted) {
        return index(db.one(
                Memory.Row.class,
                "update memories set deleted_at = ? where id = ? returning *",
                deleted ? clock.instant() : null,
                id));
    }

    List<Past> history(UUID id) {
        return db.list(Past.class, "select * from past_memories where memory_id = ? order by id desc", id);
    }

    /** Brings search into line with the memory as it is now. */
    void refresh(UUID id) {
        db.atomically(() -> db.find(Memory.Row.class, "select * from memories where id = ? for update", id)
                .ifPresentOrElse(this::index, () -> search.remove(KIND, id)));
    }

    static List<String> tags(List<String> given) {
        return given.stream()
                .map(tag -> tag.strip().toLowerCase(Locale.ROOT))
                .filter(tag -> !tag.isEmpty())
                .distinct()
                .toList();
    }

    private Memory index(Memory.Row memory) {
        if (!memory.liveAt(clock.instant())) {
            search.remove(KIND, memory.id());
            return memory.view();
        }
        String words = KEY_WORD.matcher(memory.key() + " " + String.join(" ", memory.tags()))
                .results()
                .map(word -> word.group())
                .collect(joining(" "));
        search.put(KIND, memory.id(), new Audience(memory.audience()), words, memory.content());
        if (memory.expiresAt() != null) {
            jobs.enqueue(Expiry.KIND, new Expiry.Of(memory.id()), memory.id().toString(), memory.expiresAt());
        }
        return memory.view();
    }

    private void archive(Memory.Row before, Instant now) {
        db.update(
                "insert into past_memories (memory_id, content, held_from, held_until) values (?, ?, ?, ?)",
                before.id(),
                before.content(),
                before.updatedAt(),
                now);
        db.update("""
                delete from past_memories where memory_id = ?
                  and id <= (select id from past_memories where memory_id = ? order by id desc offset ? limit 1)""", before.id(), before.id(), PAST_KEPT);
    }

    /** With some to spare, for those that have expired a moment ago. */
    private static Query query(String text, List<Audience> audiences, int limit) {
        return Query.of(text, audiences, KIND).limit(limit + 20);
    }

    private List<Memory> live(List<Hit> hits, int limit) {
        return hits.isEmpty()
                ? List.of()
                : db
                        .list(
                                Memory.Row.class,
                                "select m.* from unnest(?::uuid[]) with ordinality hit (id, place) join memories m using (id) where "
                                        + LIVE + " order by place limit ?",
                                hits.stream().map(Hit::id).toList(),
                                clock.instant(),
                                limit)
                        .stream()
                        .map(Memory.Row::view)
                        .toList();
    }
}
