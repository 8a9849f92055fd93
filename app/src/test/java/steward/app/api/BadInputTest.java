package steward.app.api;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.id;

import java.util.ArrayList;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import steward.app.Api;
import steward.app.TestSteward;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class BadInputTest {
    private static final Api API = TestSteward.shared().newWorkspace();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /runs     | {"agent": "sdr", "input": "Go"                         | 400 | not valid JSON at line 1
            /runs     | ["sdr"]                                                | 400 | must be a JSON object
            /runs     | {"agent": "sdr", "input": "a", "input": "b"}           | 400 | Duplicate
            /runs     | {"agent": "sdr", "input": "Go"} {}                     | 400 | not valid JSON
            /runs     | {"agent": "sdr"}                                       | 422 | input: is required
            /runs     | {"agent": "sdr", "input": null}                        | 422 | input: is required
            /runs     | {"agent": "sdr", "input": 5}                           | 422 | input: integer found, string expected
            /runs     | {"agent": "sdr", "input": " \\n"}                      | 422 | input: must not be blank
            /runs     | {"agent": "sdr", "input": "a\\u0000"}                  | 422 | input: holds a NUL
            /runs     | {"agent": "salesman", "input": "Go"}                   | 422 | there is no agent 'salesman'. Use one that exists, such as
            /runs     | {"agent": "sdr", "input": "Go", "budgte": {}}          | 422 | budgte: is not a known field
            /runs     | {"agent": "sdr", "input": "Go", "allow": "owner"}      | 422 | allow:
            /runs     | {"agent": "sdr", "input": "Go", "budget": {"usd": -1}} | 422 | budget.usd:
            /runs?wait=soon | {"agent": "sdr", "input": "Go"}                  | 422 | wait: must be a whole number
            /missions | {"goal": "Grow", "days": 91}                           | 422 | days: must have a maximum value of 90
            /missions | {"goal": "Grow", "days": 0}                            | 422 | days: must have a minimum value of 1
            /missions | {"goal": "Grow", "cadence": "daily"}                   | 422 | cadence: must be an ISO 8601 duration
            /missions | {"goal": "Grow", "cadence": "PT0S"}                    | 422 | cadence: must be from
            /missions | {"goal": "Grow", "lead": "nobody"}                     | 422 | lead: there is no agent
            /missions/nonsense/pause | {}                                      | 404 | nonsense
            /agents   | {"id": "Bad Id", "name": "a", "role_id": "a", "prompt": "a"}                          | 422 | id:
            /agents   | {"id": "a", "name": "a", "role_id": "a", "prompt": "a", "tools": ["teleport"]}        | 422 | tools: there is no tool 'teleport'
            /agents   | {"id": "a", "name": "a", "role_id": "a", "prompt": "a", "tools": ["decide_approval"]} | 422 | for people only
            /agents   | {"id": "a", "name": "a", "role_id": "a", "prompt": "a", "model": "gpt"}               | 422 | model:
            /agents   | {"id": "ceo", "name": "a", "role_id": "a", "prompt": "a"}                             | 409 | belongs to the agent 'executive_lead'
            /nowhere  | {}                                                     | 404 | openapi.json
            """)
    void aBadRequestNamesItsCauseAndChangesNothing(String path, String body, int status, String detail) {
        assertThat(API.send("POST", path, body).refused(status)).contains(detail);
        assertThat(API.items("/audit")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"limit=0, limit", "limit=many, limit", "cursor=x, cursor", "status=asleep, status", "colour=red, colour"
    })
    void aBadQueryNamesItsField(String query, String field) {
        assertThat(API.send("GET", "/runs?" + query, null).json().path("field").asString())
                .isEqualTo(field);
    }

    @Test
    void aQueryThatCannotBeReadIsNotAnInternalFault() {
        API.send("GET", "/runs?agent=%ff", null).refused(400);
        API.send("GET", "/costs?from=%2B9999999-01-01", null).refused(422);
    }

    @Test
    void sizeAndNestingHaveStatedLimits() {
        assertThat(API.send("POST", "/runs", Map.of("agent", "sdr", "input", "x".repeat(2 << 20)))
                        .refused(413))
                .contains("2 MiB");
        assertThat(API.send("POST", "/runs", "{\"input\":" + "[".repeat(10_000)).refused(400))
                .contains("deeper than 64");
    }

    @Test
    void aBodyWithAByteOrderMarkOrSentAsAFormIsReadAsJson() {
        Api own = TestSteward.shared().newWorkspace();

        assertThat(own.send("PATCH", "/workspace", "\uFEFF{\"name\": \"Café\"}\r\n")
                        .ok()
                        .path("name")
                        .asString())
                .isEqualTo("Café");
        own.send(
                        "POST",
                        "/missions?wait=0",
                        "{\"goal\": \"a=b&c\", \"allow\": \"read\"}",
                        "Content-Type",
                        "application/x-www-form-urlencoded")
                .ok();
    }

    @Test
    void listsPageWithoutGapsOrRepeats() {
        var seen = new ArrayList<String>();
        JsonNode page = API.get("/agents?limit=25");
        for (;
                page.path("next_cursor").isString();
                page = API.get(
                        "/agents?limit=25&cursor=" + page.path("next_cursor").asString())) {
            page.path("items").forEach(agent -> seen.add(id(agent)));
        }
        page.path("items").forEach(agent -> seen.add(id(agent)));

        assertThat(seen)
                .hasSizeGreaterThan(50)
                .isEqualTo(API.items("/agents?limit=500").stream().map(Api::id).toList());
    }

    @Test
    void seedingAgainKeepsTheOwnersEditsAndDeletions() {
        Api own = TestSteward.shared().newWorkspace();
        own.send("PUT", "/agents/sdr", ((ObjectNode) own.get("/agents/Prospector")).put("prompt", "Mine."))
                .ok();
        own.send("DELETE", "/agents/copywriter", null).ok();

        assertThat(own.post("/agents/seed", null).path("created").asInt()).isZero();

        assertThat(own.get("/agents/sdr").path("prompt").asString()).isEqualTo("Mine.");
        own.send("GET", "/agents/copywriter", null).refused(404);
    }
}
