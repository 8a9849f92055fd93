package steward.activities.models;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import steward.activities.models.Outcome.Kind;
import steward.activities.models.Outcome.Setback;
import steward.dispatch.Json;

class ProviderErrorTest {
    private static final String KEY = "sk-proj-Zq81LmNo55PpXy7Tw9Kd";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            429 | {"error":{"code":"slow_down"}}                                        | BUSY
            408 | timeout                                                               | BUSY
            502 | <html>Bad gateway</html>                                              | BUSY
            429 | {"error":{"code":"credit_balance_exhausted"}}                         | NO_CREDIT
            429 | {"error":{"code":"project_spend_limit_exceeded"}}                     | NO_CREDIT
            429 | {"error":{"code":"organization_usage_limit_exceeded"}}                | NO_CREDIT
            429 | {"error":{"details":{"error_code":"enforced_spend_limit_reached"}}}   | NO_CREDIT
            400 | {"error":{"message":"Your credit balance is too low"}}                | NO_CREDIT
            400 | {"error":{"message":"input and max_tokens exceed context limit"}}     | TOO_LONG
            400 | {"error":{"message":"This endpoint's maximum context length is 8"}}   | TOO_LONG
            400 | {"error":{"metadata":{"raw":"prompt is too long"}}}                   | TOO_LONG
            413 | {"error":{"type":"request_too_large"}}                                | TOO_LONG
            403 | {"error":{"message":"Your input was flagged"}}                        | DECLINED
            403 | {"error":{"message":"Not available in your country"}}                 | BAD_KEY
            307 | moved                                                                 | REJECTED
            """)
    void theBodyDecidesAsMuchAsTheStatus(int status, String body, Kind kind) {
        assertThat(read(status, Map.of(), body).kind()).isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            retry-after    | 3                             | PT3S
            retry-after    | Thu, 01 Jan 1970 00:01:00 GMT | PT1M
            retry-after    | -5                            | PT0S
            retry-after    | 99999999999999999999          | P7D
            retry-after    | soon                          |
            retry-after-ms | 250                           | PT0.25S
            """)
    void aWaitIsReadInEachOfItsForms(String header, String value, Duration wait) {
        assertThat(read(429, Map.of(header, value), "").retryAfter()).isEqualTo(wait);
    }

    @Test
    void aServerMaySayWhetherToRetry() {
        assertThat(read(500, Map.of("x-should-retry", "false"), "").kind()).isEqualTo(Kind.REJECTED);
        assertThat(read(400, Map.of("x-should-retry", "true"), "").kind()).isEqualTo(Kind.BUSY);
    }

    @Test
    void noPartOfAKeySurvivesWhereverItIsQuoted() {
        var random = new Random(11);
        for (int run = 0; run < 300; run++) {
            String quoted = List.of(KEY, "sk-proj-Zq81***w9Kd", "****w9Kd", "sk-proj-Zq81LmNo...", "Bearer=" + KEY)
                    .get(random.nextInt(5));
            String text = "a ".repeat(random.nextInt(160)) + quoted + " is at fault";
            String body = random.nextBoolean() ? text : Json.write(Map.of("error", Map.of("message", text)));

            assertThat(read(400 + random.nextInt(130), Map.of(), body).detail()).doesNotContain("Zq81", "w9Kd");
        }
    }

    private static Setback read(int status, Map<String, String> headers, String body) {
        return ProviderError.read(status, name -> Optional.ofNullable(headers.get(name)), body, KEY, Instant.EPOCH);
    }
}
