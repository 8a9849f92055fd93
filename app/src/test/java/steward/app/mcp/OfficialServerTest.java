package steward.app.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpSyncServer;
import io.modelcontextprotocol.server.transport.HttpServletStreamableServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import io.modelcontextprotocol.spec.McpSchema.ToolAnnotations;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServer;
import steward.app.Api;
import steward.app.TestSteward;
import steward.app.stack.Ports;

/** Against the server of the official Java SDK, which uses sessions and answers with streams. */
class OfficialServerTest {
    private final Api api = TestSteward.shared().api;

    @Test
    void itsToolsAreListedAndCalledBeforeAndAfterItRestarts() {
        int port = Ports.free().app();
        Runnable add = () -> assertThat(api.post("/operations/official_add", Map.of("a", 2, "b", 3))
                        .path("untrusted_data")
                        .asString())
                .isEqualTo("5");

        whileServing(port, () -> {
            api.post(
                    "/mcp-servers",
                    Map.of("name", "official", "url", "http://127.0.0.1:" + port + "/mcp", "trust_hints", true));
            add.run();
        });
        whileServing(port, add);
    }

    private static void whileServing(int port, Runnable work) {
        var transport = HttpServletStreamableServerTransportProvider.builder()
                .mcpEndpoint("/mcp")
                .build();
        Tool tool = Tool.builder("add", Map.<String, Object>of("type", "object", "required", List.of("a", "b")))
                .annotations(new ToolAnnotations("Add", true, false, true, false, false))
                .build();
        McpSyncServer mcp = McpServer.sync(transport)
                .serverInfo("official", "1")
                .toolCall(
                        tool,
                        (_, call) -> CallToolResult.builder()
                                .addTextContent(String.valueOf(
                                        (Integer) call.arguments().get("a")
                                                + (Integer) call.arguments().get("b")))
                                .build())
                .build();
        var tomcat = new TomcatServletWebServerFactory(port);
        tomcat.setAddress(InetAddress.ofLiteral("127.0.0.1"));
        WebServer web = tomcat.getWebServer(context -> {
            var servlet = context.addServlet("mcp", transport);
            servlet.setAsyncSupported(true);
            servlet.addMapping("/mcp");
        });
        web.start();
        try {
            work.run();
        } finally {
            mcp.close();
            web.stop();
            web.destroy();
        }
    }
}
