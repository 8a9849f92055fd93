package steward.activities.models;

import com.google.common.primitives.Doubles;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.hc.client5.http.utils.DateUtils;
import steward.activities.models.Outcome.Kind;
import steward.activities.models.Outcome.Setback;
import steward.domain.Texts;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Reads a provider's error. One status can mean "wait" or "pay", so the body decides as much as the status does. */
final class ProviderError {
    private static final Pattern NO_CREDIT = Pattern.compile(
            "insufficient_quota|credit_balance_exhausted|_spend_limit_(exceeded|reached)|usage_limit_exceeded"
                    + "|billing_error|credit balance is too low|\"quotaId\"\\s*:\\s*\"[^\"]*PerDay");
    private static final Pattern TOO_LONG = Pattern.compile(
            "context_length_exceeded|prompt is too long|input is too long|request.too.large|maximum context length"
                    + "|exceeds? (the )?(available )?context|input token count.{0,40}exceeds",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern RETRY_DELAY = Pattern.compile("\"retryDelay\"\\s*:\\s*\"([\\d.]+)s\"");
    private static final Pattern WORD = Pattern.compile("[\\w*.+/=-]{8,}");
    private static final Duration LONGEST_WAIT = Duration.ofDays(7);
    private static final int MAX_DETAIL = 300;

    private ProviderError() {}

    /** @param headers finds a response header by name */
    static Setback read(int status, Function<String, Optional<String>> headers, String body, String key, Instant now) {
        Kind kind = kind(status, body, headers.apply("x-should-retry").orElse(""));
        // A refusal of the key often quotes it, in ways that cannot all be foreseen.
        boolean aboutKey = kind == Kind.BAD_KEY && status != 403;
        String detail = aboutKey ? "" : withoutKey(message(body), key);
        return new Setback(
                kind,
                detail.isEmpty() ? "HTTP " + status : "HTTP " + status + ": " + detail,
                retryAfter(headers, body, now).orElse(null));
    }

    /** An error that came after the provider's 200. */
    static Setback inStream(JsonNode event, String key) {
        String body = event.toString();
        int status = event.path("error").path("code").asInt(500);
        return new Setback(
                kind(TOO_LONG.matcher(body).find() ? 400 : status, body, ""), withoutKey(message(body), key));
    }

    private static Kind kind(int status, String body, String shouldRetry) {
        if (status == 402 || NO_CREDIT.matcher(body).find()) {
            return Kind.NO_CREDIT;
        }
        if (status == 403 && body.contains("flagged")) {
            return Kind.DECLINED;
        }
        if (status == 401 || status == 403 || body.contains("API_KEY_INVALID")) {
            return Kind.BAD_KEY;
        }
        if (status == 413 || (status < 500 && TOO_LONG.matcher(body).find())) {
            return Kind.TOO_LONG;
        }
        boolean passing = status == 408 || status == 409 || status == 429 || status >= 500;
        if (shouldRetry.equals("true") || (passing && !shouldRetry.equals("false"))) {
            return Kind.BUSY;
        }
        return status == 404 ? Kind.NO_SUCH_MODEL : Kind.REJECTED;
    }

    private static Optional<Duration> retryAfter(Function<String, Optional<String>> headers, String body, Instant now) {
        Optional<String> header = headers.apply("retry-after");
        return headers.apply("retry-after-ms")
                .map(Doubles::tryParse)
                .or(() -> header.or(() -> RETRY_DELAY
                                .matcher(body)
                                .results()
                                .map(found -> found.group(1))
                                .findFirst())
                        .map(Doubles::tryParse)
                        .map(seconds -> seconds * 1000))
                .or(() -> header.map(DateUtils::parseStandardDate)
                        .map(date -> (double) Duration.between(now, date).toMillis()))
                .map(millis -> Duration.ofMillis(Math.clamp(millis.longValue(), 0, LONGEST_WAIT.toMillis())));
    }

    /** Gateways wrap the error of the provider behind them, and say little themselves. */
    private static String message(String body) {
        try {
            JsonNode root = Wire.JSON.readTree(body);
            JsonNode error = (root.isArray() ? root.path(0) : root).path("error");
            String upstream = error.path("metadata").path("raw").asString("");
            String message =
                    error.isString() ? error.asString() : error.path("message").asString(body);
            return upstream.isEmpty() ? message : message + " " + upstream;
        } catch (JacksonException _) {
            return body;
        }
    }

    /** Also hides a key that is quoted in part, as in {@code sk-abc***wxyz}. */
    static String withoutKey(String text, String key) {
        String safe = text;
        if (!key.isEmpty()) {
            String start = Texts.head(key, 8);
            String end = key.substring(Math.max(0, key.length() - 4));
            safe = WORD.matcher(text.replace(key, "[key]"))
                    .replaceAll(
                            word -> word.group().contains(start) || word.group().contains(end) ? "[key]" : "$0");
        }
        return Texts.shorten(safe.replaceAll("[\\s\\p{Cntrl}]+", " ").strip(), MAX_DETAIL);
    }
}
