package steward.app.guards;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.model.openai.OpenAiTokenCountEstimator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import steward.app.Api;
import steward.app.TestSteward;
import steward.dispatch.Json;
import steward.dispatch.catalog.Capability;
import steward.dispatch.catalog.Catalog;
import steward.features.agents.BuiltInAgents;
import steward.testkit.models.Conversation;

/** What callers and models are promised. */
class ContractTest {
    private static final Path SNAPSHOT = Path.of("src/test/resources/contract.jsonl");
    private static final int MOST_FIXED_TOKENS = 2500;

    private final TestSteward steward = TestSteward.shared();

    /** A change to a route or a tool then shows in review. Accept one by running this with {@code -Drecord-contract}. */
    @Test
    void theRoutesAndToolsMatchTheirSnapshot() throws IOException {
        var lines = new ArrayList<String>();
        steward.api
                .get("/openapi.json")
                .path("paths")
                .forEachEntry((path, methods) ->
                        methods.forEachEntry((method, entry) -> lines.add(Json.write(List.of(path, method, entry)))));
        steward.bean(Catalog.class).operations().stream()
                .filter(Capability::forAgents)
                .forEach(tool -> lines.add(Json.write(List.of(
                        tool.name(),
                        tool.effect(),
                        tool.description(),
                        tool.input().json()))));
        Collections.sort(lines);
        if (System.getProperty("record-contract") != null) {
            Files.write(SNAPSHOT, lines);
        }

        assertThat(Files.readAllLines(SNAPSHOT)).containsExactlyElementsOf(lines);
    }

    /** As a mission's lead, which is when an agent has the most tools. */
    @Test
    void everyBuiltInAgentsPromptAndToolsStayWithinTheTokenLimit() {
        Api api = steward.newWorkspace();
        var tokenizer = new OpenAiTokenCountEstimator("gpt-4o");
        assertThat(steward.bean(BuiltInAgents.class).all()).isNotEmpty().allSatisfy(agent -> {
            String goal = UUID.randomUUID().toString();
            api.post("/missions", Map.of("goal", goal, "lead", agent.id()));
            Conversation asked = Api.eventually(
                            () -> steward.staff.requestsOf(agent.id()).stream()
                                    .filter(request -> request.task().contains(goal))
                                    .findAny(),
                            Optional::isPresent)
                    .orElseThrow();

            assertThat(tokenizer.estimateTokenCountInText(
                            asked.system() + asked.body().path("tools")))
                    .as(agent.id())
                    .isLessThanOrEqualTo(MOST_FIXED_TOKENS);
        });
    }
}
