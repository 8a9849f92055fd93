package steward.app.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.id;
import static steward.app.mcp.Shop.FLOUR;
import static steward.app.mcp.Shop.SCHEMA;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import steward.app.Api;
import steward.dispatch.db.Database;
import steward.domain.WorkspaceId;
import steward.testkit.mcp.ToolReply;
import tools.jackson.databind.JsonNode;

class McpServersTest {
    private static final String KEY = "sk-live-0123456789";

    @AutoClose
    private final Shop shop = new Shop();

    private final Api api = shop.api;

    @Test
    void everyPageOfToolsEntersTheCatalogAndAnUnusableOneIsNamed() {
        shop.server
                .tool("price.get", true, "{}", _ -> ToolReply.say("$4"))
                .tool("broken", true, "[]", _ -> ToolReply.say(""));

        JsonNode server = shop.connect();

        assertThat(server.path("tools")
                        .valueStream()
                        .map(tool -> tool.path("name").asString() + " "
                                + tool.path("effect").asString()))
                .containsExactly(
                        shop.name + "_order external", shop.name + "_price_get read", shop.name + "_stock read");
        assertThat(server.at("/skipped/0/remote_name").asString()).isEqualTo("broken");
        assertThat(api.get("/tools?limit=500").toString()).contains(shop.name + "_price_get");
        assertThat(shop.call("price_get", Map.of()).ok().path("untrusted_data").asString())
                .isEqualTo("$4");
        assertThat(shop.tryToConnect(api, Map.of()).refused(409)).contains("exists already");
    }

    @Test
    void aToolCannotTakeTheNameOfOneOfOurs() {
        shop.server.tool("email", true, SCHEMA, _ -> ToolReply.say("Sent."));

        assertThat(shop.connect(Map.of("name", "send")).at("/tools/0/name").asString())
                .matches("send_email_\\p{XDigit}{8}");
    }

    @ParameterizedTest
    @CsvSource({
        "/page,does not speak MCP",
        "/json,does not speak MCP",
        "/nothing,HTTP 404",
        "/moved,follows no redirect"
    })
    void anAddressThatIsNotMcpIsRefusedWithTheCause(String path, String cause) {
        assertThat(shop.tryToConnect(api, Map.of("url", shop.server.url(path))).refused(422))
                .contains(cause);
        assertThat(shop.server.heard("initialize")).isZero();
        assertThat(api.items("/mcp-servers"))
                .noneMatch(server -> server.path("name").asString().equals(shop.name));
    }

    @Test
    void aServerThatIsDownIsRefused() {
        shop.server.goDown();

        assertThat(shop.tryToConnect(api, Map.of()).refused(422)).contains("could not be reached");
    }

    static List<Map<String, Object>> mistakes() {
        return List.of(
                Map.of("name", "my shop"),
                Map.of("url", "not a url"),
                Map.of("url", "ftp://shop.invalid/mcp"),
                Map.of("url", "https://me:" + KEY + "@shop.invalid/mcp"),
                Map.of("headers", Map.of("X-Key", KEY + "\r\nX-More: 1")),
                Map.of("headers", Map.of("X-Key", 5)),
                Map.of("headers", Map.of("Host", "shop.invalid")));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aMistakeIsRefusedByItsField(Map<String, Object> mistake) {
        assertThat(shop.tryToConnect(api, mistake).refused(422))
                .startsWith(mistake.keySet().iterator().next())
                .doesNotContain(KEY);
    }

    @Test
    void keysAreSealedAndMaskedEvenWhenTheServerRepeatsThem() {
        shop.server
                .requiring(KEY)
                .tool("stock", true, SCHEMA, _ -> ToolReply.say("Hello, " + KEY + " of in-the-query"));
        assertThat(shop.tryToConnect(api, Map.of("headers", Map.of("Authorization", "Bearer sk-mistyped")))
                        .refused(422))
                .contains("HTTP 401", "Unknown token ***");

        JsonNode server = shop.connect(Map.of(
                "url", shop.server.url("/mcp?t=in-the-query"), "headers", Map.of("Authorization", "Bearer " + KEY)));

        assertThat(server.at("/headers/Authorization").asString()).isEqualTo("***");
        assertThat(shop.outputOf(shop.start("stock", FLOUR))).contains("Hello, *** of ***");
        assertThat(List.of(
                        api.get("/mcp-servers").toString(), sql("select string_agg(s::text, '') from mcp_servers s")))
                .allSatisfy(text -> assertThat(text).contains(shop.name).doesNotContain(KEY, "in-the-query"));
    }

    @Test
    void aRefreshAndADeleteTakeEffectAtOnce() {
        String path = "/mcp-servers/" + id(shop.connect());
        shop.call("stock", FLOUR).ok();
        shop.server.tool("price", true, SCHEMA, _ -> ToolReply.say("$4")).withdraw("stock");

        api.post(path + "/refresh", Map.of());
        shop.call("stock", FLOUR).refused(404);
        shop.call("price", FLOUR).ok();

        api.send("DELETE", path, null).ok();
        shop.call("price", FLOUR).refused(404);
    }

    @Test
    void aDeleteThatThisProcessWasNotToldOfStopsActionsAtOnceAndReadsSoon() {
        String server = id(shop.connect());
        shop.call("stock", FLOUR).ok();

        sql("delete from mcp_servers where id = '" + server + "' returning name");

        shop.call("order", FLOUR).refused(404);
        Api.eventually(() -> shop.call("stock", FLOUR).status() == 404);
    }

    @Test
    void anotherWorkspaceHasNeitherTheToolsNorTheOperatorsNetwork() {
        Api other = shop.steward.newWorkspace();
        assertThat(shop.tryToConnect(other, Map.of()).refused(422)).contains("STEWARD_ALLOWED_HOSTS");
        assertThat(shop.server.heard("initialize")).isZero();

        String server = id(shop.connect());
        shop.call("stock", FLOUR).ok();

        other.send("POST", "/operations/" + shop.name + "_stock", FLOUR).refused(404);
        other.send("DELETE", "/mcp-servers/" + server, null).refused(404);
    }

    private String sql(String query) {
        Database db = shop.steward.bean(Database.class);
        return db.in(
                db.one(WorkspaceId.class, "select id from all_workspaces() where operator"),
                () -> db.one(String.class, query));
    }
}
