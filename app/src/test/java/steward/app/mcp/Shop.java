package steward.app.mcp;

import static steward.app.Staff.callsThenEchoes;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import steward.app.Api;
import steward.app.TestSteward;
import steward.testkit.mcp.McpStandIn;
import steward.testkit.mcp.ToolReply;
import steward.testkit.models.Answer;
import tools.jackson.databind.JsonNode;

/** An MCP server with a tool that reads and one that writes, under a name that no other test uses. */
final class Shop implements AutoCloseable {
    static final String SCHEMA = """
            {"type":"object","properties":{"item":{"type":"string"},"count":{"type":"integer"}},"required":["item"]}""";
    static final Map<String, Object> FLOUR = Map.of("item", "flour");
    private static final AtomicInteger OPENED = new AtomicInteger();

    final TestSteward steward = TestSteward.shared();
    final Api api = steward.api;
    final String name = "shop" + OPENED.incrementAndGet();
    final McpStandIn server = new McpStandIn()
            .tool(
                    "stock",
                    true,
                    SCHEMA,
                    asked -> ToolReply.say("12 of " + asked.path("item").asString()))
            .tool("order", false, SCHEMA, _ -> ToolReply.say("Order 7 is placed."));

    Api.Reply tryToConnect(Api as, Map<String, Object> fields) {
        var body = new HashMap<String, Object>(Map.of("name", name, "url", server.url("/mcp"), "trust_hints", true));
        body.putAll(fields);
        return as.send("POST", "/mcp-servers", body);
    }

    JsonNode connect(Map<String, Object> fields) {
        return tryToConnect(api, fields).ok();
    }

    JsonNode connect() {
        return connect(Map.of());
    }

    /** The owner's own call. */
    Api.Reply call(String tool, Object arguments) {
        return api.send("POST", "/operations/" + name + "_" + tool, arguments);
    }

    /** Starts a run that makes this call and answers with its result. */
    String start(String tool, Map<String, Object> arguments) {
        return api.start(
                steward.hire(callsThenEchoes(Answer.call(name + "_" + tool, arguments)), name + "_" + tool), "Go");
    }

    String outputOf(String run) {
        return api.awaitEnd(run).path("output").asString();
    }

    String approvedOrder() {
        String run = start("order", FLOUR);
        api.decide(api.awaitCard(run), "approve").ok();
        return run;
    }

    @Override
    public void close() {
        server.close();
    }
}
