package steward.app.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import steward.app.Api;
import steward.app.Staff;
import steward.app.TestSteward;
import steward.dispatch.settings.BadSetting;
import steward.dispatch.settings.Settings;
import steward.testkit.models.Answer;

class ServerTest {
    @ParameterizedTest
    @CsvSource({
        "STEWARD_PORT, eighty",
        "STEWARD_ROLE, boss",
        "STEWARD_TIME_ZONE, Mars/Base",
        "STEWARD_SECRET_KEY, short",
        "STEWARD_TOKEN, two words",
        "STEWARD_DATABASE_URL, mysql://user:secret@host/db",
        "STEWARD_TEMPORAL_ADDRESS, http://host",
        "AGENT_MODEL, gpt"
    })
    void aBadSettingIsNamedAndItsPasswordIsNot(String name, String value) {
        assertThatThrownBy(() -> Server.check(new Settings(Map.of(name, value))))
                .isInstanceOf(BadSetting.class)
                .hasMessageStartingWith(name)
                .hasMessageNotContaining("secret@");
    }

    @Test
    void aShortTokenIsRefusedOnlyOnAServerThatOthersCanReach() {
        var settings = new Settings(Map.of("STEWARD_TOKEN", "short"));

        Server.check(settings);
        assertThatThrownBy(() -> Server.check(settings.with(Map.of("STEWARD_BIND", "0.0.0.0"))))
                .hasMessageContaining("too short");
    }

    @Test
    void tracesGoToANamedCollectorAndHoldNoContent() throws IOException {
        var received = new CopyOnWriteArrayList<String>();
        var collector = HttpServer.create(
                new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0, "/v1/traces", exchange -> {
                    received.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
                    exchange.sendResponseHeaders(200, -1);
                    exchange.close();
                });
        collector.start();
        try (var steward = TestSteward.start(Map.of(
                "OTEL_EXPORTER_OTLP_ENDPOINT",
                "http://127.0.0.1:" + collector.getAddress().getPort()))) {
            steward.api.run(
                    steward.hire(
                            Staff.callsThenEchoes(Answer.call("find_agents", Map.of("query", "private words"))),
                            "find_agents"),
                    "private words");

            Api.eventually(() -> Stream.of("start_run", "AgentRun", "execute_tool find_agents")
                    .allMatch(received.toString()::contains));
            assertThat(received.toString()).doesNotContain("private words", steward.api.token());
        } finally {
            collector.stop(0);
        }
    }
}
