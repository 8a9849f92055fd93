package steward.app.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.eventually;
import static steward.app.Api.id;
import static steward.app.mcp.Shop.FLOUR;
import static steward.app.mcp.Shop.SCHEMA;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import steward.app.Api;
import steward.testkit.mcp.ToolReply;
import tools.jackson.databind.JsonNode;

class McpActionsTest {
    @AutoClose
    private final Shop shop = new Shop();

    private final Api api = shop.api;

    @Test
    void aWriteWaitsForACardThatShowsAllOfIt() {
        shop.connect();
        String item = "flour ".repeat(500);
        String run = shop.start("order", Map.of("item", item, "count", 3));

        JsonNode card = api.awaitCard(run);
        assertThat(card.at("/preview/fields").findValuesAsString("value"))
                .contains(shop.name + " at " + shop.server.url("/mcp"), "order", item, "3");
        assertThat(shop.server.calls()).isEmpty();

        api.decide(card, "approve").ok();
        assertThat(shop.outputOf(run)).contains("{\"untrusted_data\":\"Order 7 is placed.\"}");
        assertThat(shop.server.calls()).hasSize(1);
    }

    @Test
    void aReadOnlyHintCountsForNothingUnlessTrusted() {
        api.post("/mcp-servers", Map.of("name", shop.name, "url", shop.server.url("/mcp")));

        api.awaitCard(shop.start("stock", FLOUR));

        assertThat(shop.server.calls()).isEmpty();
    }

    @Test
    void anApprovalDoesNotPassToAnotherServerOfTheSameName() {
        JsonNode first = shop.connect();
        String run = shop.start("order", FLOUR);
        JsonNode card = api.awaitCard(run);
        try (var other = new Shop()) {
            api.send("DELETE", "/mcp-servers/" + id(first), null).ok();
            other.connect(Map.of("name", shop.name));

            api.decide(card, "approve");

            api.awaitStatus("/approvals/" + id(card), "void");
            assertThat(other.server.calls()).isEmpty();
            assertThat(shop.server.calls()).isEmpty();
        }
    }

    @Test
    void aServerThatIsDownIsTriedAgain() {
        shop.connect();
        shop.server.goDown();
        String run = shop.approvedOrder();
        eventually(() -> api.items("/approvals?run_id=" + run).toString().contains("could not be reached"));

        shop.server.comeBack();

        assertThat(shop.outputOf(run)).contains("Order 7");
        assertThat(shop.server.calls()).hasSize(1);
    }

    static List<ToolReply> noAnswers() {
        return List.of(new ToolReply.Drop(), new ToolReply.Status(500), new ToolReply.Status(504));
    }

    @ParameterizedTest
    @MethodSource("noAnswers")
    void aCallWithNoAnswerIsPutToTheOwnerAndNotRepeated(ToolReply reply) {
        shop.server.tool("order", false, SCHEMA, _ -> reply);
        shop.connect();

        JsonNode question = api.awaitCard(shop.approvedOrder());

        assertThat(question.path("kind").asString()).isEqualTo("resend");
        assertThat(shop.server.calls()).hasSize(1);
    }

    @Test
    void aReportedErrorIsNeitherASuccessNorProofThatNothingHappened() {
        shop.server.tool("order", false, SCHEMA, _ -> new ToolReply.Text("The card was declined", true));
        shop.connect();

        assertThat(shop.outputOf(shop.approvedOrder()))
                .startsWith("{\"error\":")
                .contains("The card was declined", "may have been done");
        assertThat(shop.server.calls()).hasSize(1);
    }
}
