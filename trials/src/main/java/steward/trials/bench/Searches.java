package steward.trials.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import steward.trials.Rest;
import tools.jackson.databind.JsonNode;

/**
 * Searches a large workspace, and a small one beside it. Embedding that many passages would take an hour, so the model
 * embeds 2,000 short texts, a passage is four of those from one conversation, and its vector is the mean of theirs.
 */
record Searches(Rig rig) {
    private static final int TEXTS = 2000;
    private static final int QUESTIONS = 200;
    private static final int SMALL = 500;

    /** Writes what the index would have written. */
    private static final String LOAD = """
            set steward.workspace = '%1$s';
            set work_mem = '256MB';
            set maintenance_work_mem = '512MB';
            set jit = off;
            select setseed(0.%2$d);
            create temporary table seeds as
                select split_part(m.key, '.', 1)::int as topic, split_part(m.key, '.', 2)::int as turn, m.content, e.vector::vector
                from memories m join passages p on p.source_id = m.id::text and p.ordinal = 0 join embeddings e on e.passage_id = p.id;
            insert into documents (id, kind, name, title, source, created_at, updated_at)
                select md5(n::text)::uuid, 'text', n, 'Text ' || n, 'bench', now(), now() from generate_series(0, %2$d / 50) n;
            create temporary table made as
                with picks as materialized (
                    select n, part, topic, floor(random() * turns)::int as turn
                    from generate_series(1, %2$d) n, generate_series(1, 4) part,
                        (select topic, count(*) as turns, count(*) over () as topics from seeds group by topic) t
                    where n %% topics = topic)
                select n, nextval('passages_id_seq') as id, string_agg(content, ' ' order by part) as text, l2_normalize(sum(vector))::halfvec as vector
                from picks join seeds using (topic, turn) group by n order by n;
            create temporary table stemmed as
                select id, lexemes, (select coalesce(sum(cardinality(positions)), 0) from unnest(lexemes)) as length
                from made, to_tsvector('english', translate(text, '''’/-.:', '      ')) lexemes;
            insert into passages (id, kind, source_id, audience, ordinal, digest, length, heading, text) overriding system value
                select id, 'document', md5((n / 50)::text)::uuid, 'staff', n %% 50, md5(n::text)::uuid, length, '', text from made join stemmed using (id);
            insert into postings (term, passage_id, count, length)
                select term_key('document', 'staff', lexeme), id, cardinality(positions), length from stemmed, unnest(lexemes) order by 1, 2;
            insert into embedding_models (serving) select serving from embedding_models limit 1 on conflict do nothing;
            insert into embeddings (passage_id, model, kind, audience, bulk, vector)
                select id, (select min(serving) from embedding_models), 'document', 'staff', true, vector from made;
            select grow_graph((select min(serving) from embedding_models), 'document')""";

    void measure(Conversations conversations, int passages) throws SQLException {
        List<String> questions = embedSeeds(conversations.all());
        Rest small = Recall.newWorkspace(rig);
        Rest large = Recall.newWorkspace(rig);
        rig.cluster.execute(LOAD.formatted(id(small), SMALL));
        List<String> timed = questions.subList(0, QUESTIONS);
        // So few passages are all looked at, and no large workspace is there yet to disturb that.
        List<List<JsonNode>> exactOfSmall = askAll(small, timed);
        rig.cluster.execute(LOAD.formatted(id(large), passages));
        rig.cluster.execute("vacuum analyze");
        rig.report("Search: stored for a passage (KiB)", rig.cluster.number("""
                select (pg_total_relation_size('passages') + pg_total_relation_size('postings') + pg_total_relation_size('embeddings'))
                    / 1024.0 / count(*) from passages"""));
        // With other questions than the timed ones.
        questions.subList(QUESTIONS, questions.size()).forEach(question -> ask(large, question));
        String largeLabel = String.format(Locale.ROOT, "Search of %,d passages", passages);
        String smallLabel = "Search of " + SMALL + " passages beside them";
        List<List<JsonNode>> ofLarge = time(largeLabel, large, timed);
        List<List<JsonNode>> ofSmall = time(smallLabel, small, timed);
        rig.report("Search: server's resident memory (MiB)", residentMib());
        // With no graph and no limit on postings, the same search looks at every passage.
        rig.cluster.execute("""
            set steward.workspace = '%s';
            select drop_graphs(min(serving)) from embedding_models;
            create or replace function posting_budget() returns bigint language sql immutable return 1e15""".formatted(id(large)));
        compare(largeLabel, askAll(large, timed), ofLarge);
        compare(smallLabel, exactOfSmall, ofSmall);
    }

    /** Returns questions about the conversations that it used. */
    private List<String> embedSeeds(List<Conversations.Conversation> conversations) throws SQLException {
        var questions = new ArrayList<String>();
        for (int topic = 0, texts = 0; topic < conversations.size() && texts < TEXTS; topic++) {
            Conversations.Conversation conversation = conversations.get(topic);
            Recall.remember(rig.rest, topic + ".", conversation.turns());
            conversation.questions().forEach(question -> questions.add(question.text()));
            texts += conversation.turns().size();
        }
        while (rig.cluster.number("select count(*) from embeddings where vector is null") > 0) {
            Recall.topTen(rig.rest, "/memories", "anything");
        }
        if (questions.size() < 2 * QUESTIONS) {
            throw new IllegalArgumentException("The files of --locomo hold " + questions.size() + " questions, and "
                    + 2 * QUESTIONS + " are needed.");
        }
        Collections.shuffle(questions, new Random(1));
        return questions.subList(0, 2 * QUESTIONS);
    }

    private List<List<JsonNode>> time(String label, Rest rest, List<String> questions) {
        var answers = new ArrayList<List<JsonNode>>();
        Timings times = Timings.closedLoop(
                1, Duration.ZERO, questions.size(), () -> answers.add(ask(rest, questions.get(answers.size()))));
        rig.report(label + ", p50 (ms)", times.millis(50));
        rig.report(label + ", p95 (ms)", times.millis(95));
        return answers;
    }

    private void compare(String label, List<List<JsonNode>> exact, List<List<JsonNode>> answers) {
        long same = IntStream.range(0, exact.size())
                .mapToLong(n ->
                        exact.get(n).stream().filter(answers.get(n)::contains).count())
                .sum();
        rig.report(label + ", of the exact top ten (%)", 10.0 * same / exact.size());
    }

    private static List<List<JsonNode>> askAll(Rest rest, List<String> questions) {
        return questions.stream().map(question -> ask(rest, question)).toList();
    }

    private static List<JsonNode> ask(Rest rest, String question) {
        return Recall.topTen(rest, "/documents/search", question).stream()
                .map(passage -> passage.path("text"))
                .toList();
    }

    private double residentMib() {
        try {
            return Rig.residentMib(rig.servers.getFirst());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String id(Rest rest) {
        return rest.get("/workspace").path("id").asString();
    }
}
