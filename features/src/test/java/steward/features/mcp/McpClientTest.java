package steward.features.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import steward.dispatch.Json;
import steward.dispatch.http.OutboundHttp;
import steward.dispatch.settings.Settings;
import steward.testkit.mcp.McpStandIn;
import steward.testkit.mcp.ToolReply;

class McpClientTest {
    @Test
    void aServerThatNeverAnswersIsGivenUpOnAtTheDeadline() throws McpFailure {
        try (var http = new OutboundHttp(new Settings(Map.of()));
                var server = new McpStandIn().tool("slow", true, "{}", _ -> new ToolReply.Hang());
                var client = new McpClient(
                        new Endpoint(http.client(true), Access.checked(server.url("/mcp"), Json.object())))) {
            client.listTools(Deadline.after(Duration.ofMinutes(1)));

            assertThatThrownBy(() -> client.call("slow", Json.object(), Deadline.after(Duration.ofSeconds(1))))
                    .isInstanceOfSatisfying(
                            McpFailure.class,
                            failure -> assertThat(failure.kind()).isEqualTo(McpFailure.Kind.UNANSWERED))
                    .hasMessage("did not answer within 1 s.");
        }
    }
}
