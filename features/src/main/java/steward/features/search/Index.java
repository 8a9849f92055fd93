package steward.features.search;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;
import steward.dispatch.db.Database;

/** Writes passages, their postings, and a note of each vector that is owed. */
@Component
final class Index {
    /** A text with more passages than this is embedded after shorter ones, and no search waits for it. */
    private static final int BULK = 64;

    private static final String REPLACE = """
            with source (kind, id, audience) as (values (?::text, ?::text, ?::text)),
            wanted as (
                select (n - 1)::int as ordinal, heading, text, words, md5(concat_ws(e'\\n', audience, heading, '', text))::uuid as digest
                from source, unnest(?::text[], ?::text[], ?::text[]) with ordinality given (heading, text, words, n)),
            known as materialized (
                select id, digest from passages where kind = (select kind from source) and source_id = (select id from source)),
            gone as (
                delete from passages where id = any (array(select id from known where digest not in (select digest from wanted)))
                returning id),
            unposted as (delete from postings where passage_id = any (array(select id from gone))),
            moved as (
                update passages p set ordinal = w.ordinal from known k join wanted w using (digest)
                where p.id = k.id and p.ordinal <> w.ordinal),
            stemmed as materialized (
                select *, to_tsvector('english', words) as lexemes from wanted where digest not in (select digest from known)),
            added as (
                insert into passages (kind, source_id, audience, ordinal, digest, length, heading, text)
                select source.*, ordinal, digest, (select coalesce(sum(cardinality(positions)), 0) from unnest(lexemes)), heading, text
                from source, stemmed order by ordinal
                on conflict do nothing returning id, kind, audience, digest, length),
            posted as (
                insert into postings (term, passage_id, count, length)
                select term_key(kind, audience, lexeme), id, cardinality(positions), length
                from added join stemmed using (digest), unnest(lexemes))
            insert into embeddings (passage_id, model, kind, audience, bulk)
            select id, model, kind, audience, ? from added, unnest(?::text[]) model""";

    private record Left(String sourceId, int passages) {}

    private final Database db;
    private final ModelChoice choice;
    private final EmbeddingJob job;

    Index(Database db, ModelChoice choice, EmbeddingJob job) {
        this.db = db;
        this.choice = choice;
        this.job = job;
    }

    int replace(String kind, String id, Audience audience, List<Passage> given) {
        List<Passage> passages = given.stream().distinct().toList();
        db.atomically(() -> {
            int owed = db.update(
                    REPLACE,
                    kind,
                    id,
                    audience.key(),
                    passages.stream().map(Passage::heading).toList(),
                    passages.stream().map(Passage::text).toList(),
                    passages.stream().map(passage -> Words.of(passage.whole())).toList(),
                    passages.size() > BULK,
                    choice.hold().all());
            if (owed > 0) {
                job.schedule();
            }
        });
        return passages.size();
    }

    void remove(String kind, List<String> ids) {
        db.update("""
                with gone as (delete from passages where kind = ? and source_id = any (?::text[]) returning id)
                delete from postings where passage_id = any (array(select id from gone))""", kind, ids);
    }

    Map<String, Integer> unembedded(String kind, List<String> ids) {
        return db.list(Left.class, """
                select source_id, count(*) as passages from embeddings e join passages p on p.id = e.passage_id
                where vector is null and model = (select serving from embedding_models)
                  and p.kind = ? and source_id = any (?::text[]) group by source_id""", kind, ids).stream().collect(Collectors.toMap(Left::sourceId, Left::passages));
    }
}
