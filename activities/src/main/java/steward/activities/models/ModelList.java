package steward.activities.models;

import com.google.common.primitives.Doubles;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.apache.hc.client5.http.HttpResponseException;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import steward.dispatch.http.OutboundHttp;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** One gateway's own list of models and prices. It is read when first needed, and again when it is old. */
final class ModelList {
    private static final Logger log = LoggerFactory.getLogger(ModelList.class);
    private static final Duration FRESH = Duration.ofHours(6);
    private static final Duration RETRY = Duration.ofMinutes(1);
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final OutboundHttp http;
    private final Clock clock;
    private final ReentrantLock reading = new ReentrantLock();
    private volatile Map<String, ModelFacts> models = Map.of();
    private volatile Instant due = Instant.MIN;

    ModelList(OutboundHttp http, Clock clock) {
        this.http = http;
        this.clock = clock;
    }

    ModelFacts facts(Route route) {
        if (isDue() && takeTurn()) {
            try {
                refresh(route);
            } finally {
                reading.unlock();
            }
        }
        return models.getOrDefault(route.model(), ModelFacts.NONE);
    }

    private boolean isDue() {
        return !clock.instant().isBefore(due);
    }

    /** Everyone waits for the first list. After that one caller refreshes it while the rest use the old one. */
    private boolean takeTurn() {
        try {
            return reading.tryLock(due.equals(Instant.MIN) ? 2 * PATIENCE.toSeconds() : 0, TimeUnit.SECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private void refresh(Route route) {
        try {
            if (isDue()) {
                models = read(fetch(route));
                due = clock.instant().plus(FRESH);
            }
        } catch (IOException | JacksonException e) {
            if (!Thread.currentThread().isInterrupted()) {
                log.warn(
                        "Could not read the model list of {}: {}",
                        route.url().getHost(),
                        e.getClass().getSimpleName());
                due = clock.instant().plus(RETRY);
            }
        }
    }

    private JsonNode fetch(Route route) throws IOException {
        var request = new HttpGet(route.baseUrl() + "/models");
        request.setHeader("Authorization", "Bearer " + route.key());
        return Transport.send(http.client(route.trusted()), request, PATIENCE, (response, body) -> {
            if (response.getCode() != 200) {
                throw new HttpResponseException(response.getCode(), "No model list");
            }
            return Wire.JSON.readTree(body.readAllBytes());
        });
    }

    /** OpenRouter and Vercel name the same facts differently, and either may leave any of them out. */
    private static Map<String, ModelFacts> read(JsonNode list) {
        var models = new HashMap<String, ModelFacts>();
        for (JsonNode model : list.path("data")) {
            if (model.path("type").asString("language").equals("language")) {
                JsonNode features = first(model, "/supported_parameters", "/tags");
                models.put(
                        model.path("id").asString(""),
                        new ModelFacts(
                                rates(model.path("pricing")),
                                context(model),
                                tokens(first(model, "/top_provider/max_completion_tokens", "/max_tokens")),
                                null,
                                lists(features, "tools", "tool-use"),
                                lists(first(model, "/architecture/input_modalities", "/tags"), "image", "vision"),
                                lists(features, "reasoning"),
                                null,
                                null));
            }
        }
        return models;
    }

    /** The window ends where a higher price for long prompts begins, so that the listed price always holds. */
    private static @Nullable Integer context(JsonNode model) {
        return Stream.of(
                        Stream.of(first(model, "/context_length", "/context_window")),
                        model.at("/pricing/overrides").valueStream().map(tier -> tier.path("min_prompt_tokens")),
                        model.at("/pricing/input_tiers").valueStream().map(tier -> tier.path("max")))
                .flatMap(limits -> limits)
                .map(ModelList::tokens)
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(null);
    }

    private static ModelFacts.@Nullable Rates rates(JsonNode pricing) {
        Double input = perMillion(first(pricing, "/prompt", "/input"));
        Double output = perMillion(first(pricing, "/completion", "/output"));
        return input == null || output == null
                ? null
                : new ModelFacts.Rates(
                        input,
                        output,
                        perMillion(pricing.path("input_cache_read")),
                        perMillion(pricing.path("input_cache_write")));
    }

    /** A router whose price depends on its choice lists it as -1. */
    private static @Nullable Double perMillion(JsonNode perToken) {
        Double rate = Doubles.tryParse(perToken.asString(""));
        return rate == null || !Double.isFinite(rate) || rate < 0
                ? null
                : BigDecimal.valueOf(rate).movePointRight(6).doubleValue();
    }

    private static @Nullable Integer tokens(JsonNode count) {
        return count.asInt(0) > 0 ? count.asInt() : null;
    }

    private static @Nullable Boolean lists(JsonNode words, String... wanted) {
        return words.isArray()
                ? words.valueStream().anyMatch(word -> List.of(wanted).contains(word.asString("")))
                : null;
    }

    private static JsonNode first(JsonNode node, String pointer, String otherwise) {
        return node.at(pointer).isMissingNode() ? node.at(otherwise) : node.at(pointer);
    }
}
