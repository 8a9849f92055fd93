package steward.app.knowledge;

import static org.assertj.core.api.Assertions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.eventually;
import static steward.app.Api.id;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import steward.app.Api;
import steward.app.TestSteward;
import steward.app.catalog.Tables;
import steward.dispatch.db.Database;
import steward.dispatch.settings.Settings;
import steward.domain.WorkspaceId;
import steward.features.memory.Memories;
import steward.features.memory.Memory;
import steward.features.search.Audience;

class EmbeddingModelTest {
    @AutoClose
    private final EmbeddingsStandIn provider = new EmbeddingsStandIn();

    @AutoClose
    private final TestSteward steward = TestSteward.start(Map.of());

    private final Api owner = steward.api;

    @Test
    void theOldModelServesUntilTheNewOneHasEmbeddedEverythingAndTheNewOneStaysInBudget() {
        save("van", "The delivery van needs new tyres.");
        save("rent", "The landlord wants more from March.");
        provider.failing(true);
        steward.restart(new Settings(provider.settings())
                .with(Map.of("EMBEDDING_MODEL", "openai/text-embedding-3-small"))
                .asMap());

        eventually(() -> owner.get("/notices").toString().contains("Search by meaning is behind"));
        save("cake", "Our lemon cake contains almonds.");
        assertThat(best("nut+allergy")).isEqualTo("cake");
        assertThat(best("vehicle")).isEqualTo("van");
        assertThat(spentToday()).isZero();

        provider.failing(false);
        save("dogs", "Dogs are welcome.");
        eventually(
                () -> sql(String.class, "select distinct model from embeddings"),
                List.of("openai/text-embedding-3-small")::equals);
        // The stand-in goes by letters, so it finds a misspelling that shares no word with its memory.
        assertThat(best("lndlordd+frm+mrch")).isEqualTo("rent");
        assertThat(provider.texts()).hasSize(5).doesNotHaveDuplicates();
        assertThat(spentToday()).isEqualTo(provider.tokens());

        var random = new Random(1);
        String parts = IntStream.range(0, 2100)
                .mapToObj(n -> "# Part " + n + "\n"
                        + random.ints(20, 'a', 'z' + 1)
                                .mapToObj(Character::toString)
                                .collect(Collectors.joining()) + "\n")
                .collect(Collectors.joining());
        owner.post("/documents", Map.of("title", "Parts", "text", parts + "# Zigzag\nA fuzzy buzzer."));
        eventually(() -> sql(String.class, "select indexname::text from pg_indexes where indexdef like '%hnsw%'")
                        .size()
                == 1);
        assertThat(owner.items("/documents/search?q=fzzy+bzzr")
                        .getFirst()
                        .path("section")
                        .asString())
                .isEqualTo("Zigzag");

        int embedded = provider.texts().size();
        owner.send("PUT", "/budgets", Map.of("day", Map.of("tokens", provider.tokens() + 1)))
                .ok();
        save("wifi", "The router is behind the counter.");
        assertThat(best("router")).isEqualTo("wifi");
        assertThat(provider.texts()).hasSize(embedded);

        owner.send("PUT", "/budgets", Map.of("day", Map.of("tokens", 10_000_000)))
                .ok();
        owner.post("/memories", Map.of("key", "keys", "content", "The keys are in the safe.", "scope", "business"));
        eventually(() -> sql(Long.class, "select count(*) from embeddings where vector is null")
                        .getFirst()
                == 0);
        provider.hung(true);
        Tables tables = Tables.of(steward, owner);
        assertThat(tables.db()
                        .in(
                                tables.workspace(),
                                () -> steward.bean(Memories.class).recall("safe", List.of(Audience.STAFF), 1)))
                .extracting(Memory::key)
                .containsExactly("keys");

        provider.hung(false);
        provider.leaveOutVectors();
        assertThat(best("router")).isEqualTo("wifi");
        assertThat(best("landlord")).isEqualTo("rent");
        assertThat(provider.texts()).contains("router").doesNotContain("landlord");
    }

    private void save(String key, String content) {
        owner.post("/memories", Map.of("key", key, "content", content));
    }

    private String best(String words) {
        return owner.items("/memories?q=" + words).getFirst().path("key").asString();
    }

    private long spentToday() {
        return sql(Long.class, "select coalesce(sum(spent_tokens), 0)::bigint from accounts where kind = 'day'")
                .getFirst();
    }

    private <T> List<T> sql(Class<T> type, String query) {
        Database db = steward.bean(Database.class);
        return db.in(new WorkspaceId(UUID.fromString(id(owner.get("/workspace")))), () -> db.list(type, query));
    }
}
