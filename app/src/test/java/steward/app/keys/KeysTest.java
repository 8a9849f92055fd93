package steward.app.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.id;
import static steward.app.Staff.email;

import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import steward.app.Api;
import steward.app.TestSteward;
import steward.dispatch.settings.Vault;
import steward.testkit.mcp.McpStandIn;
import steward.testkit.models.Answer;
import steward.testkit.models.ModelStandIn;
import steward.testkit.models.WireFormat;
import tools.jackson.databind.JsonNode;

class KeysTest {
    private final TestSteward steward = TestSteward.shared();
    private final Api tenant = steward.newWorkspace();

    @AutoClose
    private final ModelStandIn ownModel = ModelStandIn.start(WireFormat.ANTHROPIC, _ -> Answer.say("On our own key."));

    @Test
    void theDeploymentsKeyNeverGoesToAWorkspacesAddress() {
        JsonNode stored = connect(tenant, "openai", Map.of("OPENAI_BASE_URL", ownModel.baseUrl()))
                .ok();

        assertThat(stored.path("in_use").asString()).isEqualTo("deployment");
        assertThat(tenant.run("copywriter", "Hi").path("status").asString()).isEqualTo("completed");
        assertThat(ownModel.rejections()).isEmpty();
        assertThat(ownModel.requests()).isEmpty();
    }

    @Test
    void theOperatorsOwnKeysAreUsedUntilDeletedAndByNobodyElse() {
        Api operator = steward.api;
        connect(operator, "anthropic", ownKeys()).ok();
        try {
            assertThat(runOnOwnModel(operator).path("output").asString()).isEqualTo("On our own key.");
            assertThat(runOnOwnModel(tenant).path("error").asString()).contains("ANTHROPIC_API_KEY");
        } finally {
            operator.send("DELETE", "/connections/anthropic", null).ok();
        }
        assertThat(runOnOwnModel(operator).path("error").asString()).contains("ANTHROPIC_API_KEY");
    }

    @Test
    void aFurtherWorkspacesAddressFallsUnderTheAddressRule() {
        connect(tenant, "anthropic", ownKeys()).ok();

        tenant.start(steward.staff.hire(tenant, Map.of("model", ownModel.model()), _ -> Answer.say("Unused.")), "Hi");

        Api.eventually(() -> (tenant.get("/runs") + "" + tenant.get("/notices")).contains("STEWARD_ALLOWED_HOSTS"));
        assertThat(ownModel.requests()).isEmpty();
    }

    @Test
    void storingAgainReplacesEverySetting() {
        connect(
                        tenant,
                        "anthropic",
                        Map.of(
                                "ANTHROPIC_API_KEY",
                                "sk-0123456789abcdefghij",
                                "ANTHROPIC_BASE_URL",
                                "https://a.example/secret"))
                .ok();
        assertThat(tenant.get("/connections").toString()).contains("\"…ghij\"", "\"https://a.example\"");

        connect(tenant, "anthropic", Map.of("ANTHROPIC_BASE_URL", "https://b.example"))
                .refused(422);

        assertThat(connect(tenant, "anthropic", Map.of("ANTHROPIC_API_KEY", "short"))
                        .ok()
                        .path("settings")
                        .toString())
                .isEqualTo("{\"ANTHROPIC_API_KEY\":\"…\"}");
    }

    @ParameterizedTest
    @CsvSource({
        "gemini, GEMINI_API_KEY, two hunter2 words, Paste the key again",
        "openai, OPENAI_BASE_URL, ftp://hunter2, not a usable address",
        "openai, OPENAI_BASE_URL, https://me:hunter2@a.example, more than a host",
        "openai, hunter2, x, may hold only",
        "mail, SMTP_URL, smtps://me:hunter2@a.example, MAIL_FROM is not set",
    })
    void aBadSettingIsRefusedWithoutBeingRepeated(String service, String name, String value, String reason) {
        assertThat(connect(tenant, service, Map.of(name, value)).refused(422))
                .contains(reason)
                .doesNotContain("hunter2");
        tenant.send("DELETE", "/connections/" + service, null).refused(404);
    }

    @Test
    void theMailAccountIsUsedOnlyWhileLent() {
        String to = UUID.randomUUID() + "@example.com";
        assertThat(tenant.send("POST", "/operations/send_email", email(to)).refused(503))
                .contains("no mail account");

        setTerms(steward.api, Map.of("mail_lent", true)).ok();
        tenant.post("/operations/send_email?wait=60", email(to));
        assertThat(steward.mailbox.acceptedFor(to)).hasSize(1);

        setTerms(steward.api, Map.of("mail_lent", false)).ok();
        tenant.send("POST", "/operations/send_email", email(to)).refused(503);
    }

    @Test
    void onlyTheOperatorRaisesTheCeilingAndThatLetsAPausedMissionGoOn() {
        setTerms(steward.api, Map.of("ceiling", Map.of("tokens", 10))).ok();
        String lead = steward.staff.hire(tenant, _ -> Answer.say("Working."));
        String mission = "/missions/" + id(tenant.post("/missions", Map.of("goal", "Grow", "lead", lead)));
        tenant.awaitStatus(mission, "paused");

        setTerms(tenant, Map.of("ceiling", Map.of("tokens", 1_000_000))).refused(403);
        tenant.send("PUT", "/budgets", Map.of("day", Map.of("tokens", 1_000_000)))
                .refused(403);
        assertThat(steward.staff.requestsOf(lead)).isEmpty();

        setTerms(steward.api, Map.of("ceiling", Map.of("tokens", 1_000_000))).ok();
        Api.eventually(() -> !steward.staff.requestsOf(lead).isEmpty());
        assertThat(steward.api
                        .items("/workspaces")
                        .getFirst()
                        .at("/ceiling/tokens")
                        .asLong())
                .isEqualTo(1_000_000);
    }

    @Test
    void aNewKeyTakesOverEverySecretInEveryWorkspace() {
        try (var own = TestSteward.start(Map.of("STEWARD_ALLOWED_HOSTS", "127.0.0.1"));
                var tools = new McpStandIn()) {
            Api other = own.newWorkspace();
            String toolServer = id(own.api.post("/mcp-servers", Map.of("name", "shop", "url", tools.url("/mcp"))));
            connect(other, "anthropic", ownKeys()).ok();
            Supplier<Api.Reply> repeatable =
                    () -> other.send("POST", "/tokens", Map.of("name", "x"), "Idempotency-Key", "k");
            JsonNode issued = repeatable.get().ok();
            String agent = own.staff.hire(other, Map.of("model", ownModel.model()), _ -> Answer.say("Unused."));
            var newKeyAlone = Map.of(Vault.KEY, "B".repeat(43));

            own.restart(newKeyAlone);
            assertThat(own.api.post("/secrets/reseal", null).toString()).isEqualTo("{\"resealed\":0,\"unreadable\":3}");

            own.restart(Map.of(Vault.KEY, "B".repeat(43), Vault.RETIRED_KEYS, own.settings.require(Vault.KEY, "")));
            other.send("POST", "/secrets/reseal", null).refused(403);
            assertThat(own.api.post("/secrets/reseal", null).toString()).isEqualTo("{\"resealed\":3,\"unreadable\":0}");

            own.restart(newKeyAlone);
            assertThat(other.run(agent, "Hi").path("output").asString()).isEqualTo("On our own key.");
            assertThat(repeatable.get().ok()).isEqualTo(issued);
            own.api.post("/mcp-servers/" + toolServer + "/refresh", null);
        }
    }

    private Map<String, String> ownKeys() {
        return Map.of("ANTHROPIC_API_KEY", ownModel.key(), "ANTHROPIC_BASE_URL", ownModel.baseUrl());
    }

    private JsonNode runOnOwnModel(Api api) {
        return api.run(steward.staff.hire(api, Map.of("model", ownModel.model()), _ -> Answer.say("Unused.")), "Hi");
    }

    private Api.Reply setTerms(Api by, Map<String, Object> terms) {
        return by.send("PATCH", "/workspaces/" + id(tenant.get("/workspace")), terms);
    }

    static Api.Reply connect(Api api, String service, Map<String, String> settings) {
        return api.send("PUT", "/connections/" + service, Map.of("settings", settings));
    }
}
