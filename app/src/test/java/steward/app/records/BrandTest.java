package steward.app.records;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.records.Desk.call;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import steward.app.Api;
import tools.jackson.databind.JsonNode;

class BrandTest {
    private final Desk desk = Desk.open();
    private final Api api = desk.api();

    @Test
    void anOwnersEditsAreVersionedAndTheRestComesFromTheWorkspace() {
        desk.patch("/workspace", "{'name': 'Nord', 'time_zone': 'Europe/Oslo'}");
        assertThat(api.get("/brand").path("currency").asString()).isEqualTo("USD");

        desk.patch("/brand", "{'tagline': 'First', 'currency': 'NOK', 'version': 1}");
        JsonNode brand = desk.patch("/brand", "{'tagline': 'Second'}");

        assertThat(Stream.of("name", "time_zone", "currency", "version")
                        .map(field -> brand.path(field).asString()))
                .containsExactly("Nord", "Europe/Oslo", "NOK", "3");
        assertThat(desk.column("/brand/versions?limit=2", "tagline")).containsExactly("Second", "First");
        assertThat(desk.send("PATCH", "/brand", "{'currency': 'ABC'}").refused(422))
                .contains("ISO 4217");
    }

    @Test
    void anAgentsEditWaitsForApproval() {
        desk.patch("/brand", "{'tagline': 'Old words'}");
        String agent = desk.hire(call("propose_brand_change", "{'tagline': 'New words', 'tone': ['warm', 'plain']}"));
        String run = api.start(agent, "Go");

        JsonNode card = api.awaitCard(run);
        assertThat(card.path("preview").toString()).contains("Old words", "New words", "warm\\nplain");
        assertThat(desk.patch("/brand", "{'offer': 'Courses'}").path("tagline").asString())
                .isEqualTo("Old words");
        api.decide(card, "approve").ok();
        api.awaitEnd(run);

        JsonNode latest = api.items("/brand/versions").getFirst();
        assertThat(latest.path("tagline").asString()).isEqualTo("New words");
        assertThat(latest.path("offer").asString()).isEqualTo("Courses");
        assertThat(latest.at("/editor/id").asString()).isEqualTo(agent);
        assertThat(desk.told(call("update_brand", "{'tagline': 'Direct'}")).toString())
                .contains("only by a person");
    }

    @Test
    void anApprovalDoesNotOverwriteWhatTheOwnerWroteMeanwhile() {
        String run = api.start(desk.hire(call("propose_brand_change", "{'tagline': 'Proposed'}")), "Go");
        JsonNode card = api.awaitCard(run);

        desk.patch("/brand", "{'tagline': 'Mine'}");
        api.decide(card, "approve");
        api.awaitEnd(run);

        assertThat(api.get("/brand").path("tagline").asString()).isEqualTo("Mine");
    }
}
