package steward.app.records;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.records.Desk.call;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import steward.app.Api;
import steward.app.people.Colleague;
import tools.jackson.databind.JsonNode;

class WikiTest {
    private static final String ENTRY = "{'slug': '%s', 'title': 'Policy', 'summary': 'What we do', 'body': '%s'}";

    private final Desk desk = Desk.open();
    private final Api api = desk.api();

    @Test
    void aSearchGivesSummariesAndReadingGivesTheBody() {
        desk.post("/wiki-entries", ENTRY, "refunds", "We refund within 30 days.");
        desk.post("/wiki-entries", ENTRY, "shipping", "Parcels leave on Mondays.");

        JsonNode found = desk.told(call("list_wiki_entries", "{'q': 'refund'}")).at("/items/0");

        assertThat(found.path("slug").asString()).isEqualTo("refunds");
        assertThat(found.has("body")).isFalse();
        assertThat(api.get("/wiki-entries/refunds").path("body").asString()).contains("30 days");
    }

    @Test
    void listsAndSearchesPageWithoutLossOrRepeat() {
        List<String> slugs = List.of("a", "b", "c", "d", "e");
        slugs.forEach(slug -> desk.post("/wiki-entries", ENTRY, slug, "Parcels of kind " + slug));
        desk.patch("/wiki-entries/b", "{'title': 'Edited'}");

        assertThat(allPages("/wiki-entries?limit=2")).containsExactly("b", "e", "d", "c", "a");
        assertThat(allPages("/wiki-entries?limit=2&q=parcels")).containsExactlyInAnyOrderElementsOf(slugs);
        api.send("GET", "/wiki-entries?cursor=x", null).refused(422);
    }

    @Test
    void anEntryIsStaleUntilItIsRewritten() {
        desk.post("/wiki-entries", ENTRY, "refunds", "Within 30 days.");

        desk.told(call("update_wiki_entry", "{'id': 'refunds', 'stale_because': 'The site says 14 days.'}"));
        desk.patch("/wiki-entries/refunds", "{'title': 'Refunds'}");
        assertThat(desk.column("/wiki-entries?stale=true", "slug")).containsExactly("refunds");

        desk.patch("/wiki-entries/refunds", "{'body': 'Within 14 days.'}");
        assertThat(api.items("/wiki-entries?stale=true")).isEmpty();
        assertThat(desk.column("/wiki-entries/refunds/versions", "body"))
                .hasSize(4)
                .startsWith("Within 14 days.")
                .endsWith("Within 30 days.");
    }

    @Test
    void anAgentsEntryNeedsASource() {
        String note = desk.add("/notes", "{'title': 'Call', 'body': 'They pay late.'}");

        assertThat(desk.told(call("create_wiki_entry", ENTRY, "acme", "Pays late."))
                        .toString())
                .contains("sources: is required");
        assertThat(desk.told(call(
                                "create_wiki_entry",
                                "{'slug': 'acme', 'title': 'Acme', 'summary': 'Pays late', 'source_notes': ['%s']}",
                                note))
                        .has("id"))
                .isTrue();
        assertThat(desk.told(call("update_wiki_entry", "{'id': 'acme', 'clear': ['source_notes']}"))
                        .has("error"))
                .isTrue();
    }

    @Test
    void aGuestsAgentReachesNoRecord() {
        desk.post("/wiki-entries", ENTRY, "margins", "Our margin is 62 percent.");
        String agent = desk.hire(call("get_wiki_entry", "{'id': 'margins'}"));

        assertThat(Colleague.guestOf(api).api().run(agent, "Go").path("output").asString())
                .contains("needs the role")
                .doesNotContain("62");
    }

    private List<String> allPages(String path) {
        var slugs = new ArrayList<String>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page = api.get(path + cursor);
            slugs.addAll(Desk.texts(page.path("items"), "slug"));
            cursor = page.hasNonNull("next_cursor")
                    ? "&cursor=" + page.path("next_cursor").asString()
                    : null;
        }
        return slugs;
    }
}
