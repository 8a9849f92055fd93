package steward.activities.models;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Comparators;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.springframework.stereotype.Component;
import steward.dispatch.Json;
import steward.dispatch.budgets.Accounts;
import steward.dispatch.budgets.DayMeter;
import steward.dispatch.budgets.OverBudget;
import steward.dispatch.http.OutboundHttp;
import steward.dispatch.models.Embeddings;
import steward.dispatch.settings.Connections;
import steward.dispatch.settings.Settings;
import steward.domain.Refusal;
import steward.domain.model.Usage;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Asks for embeddings in OpenAI's format, which Gemini, Ollama and the gateways serve too. */
@Component
final class EmbeddingGateway implements Embeddings {
    private static final String PURPOSE = "(search)";
    private static final Duration FIRST_PAUSE = Duration.ofMinutes(2);
    private static final Duration LONGEST_PAUSE = Duration.ofDays(1);

    /** What a model may add to each text. */
    private static final int MARKER_TOKENS = 4;

    private record Pause(Instant from, Duration length) {}

    /** A reply with no vectors is paid for all the same, so its model is asked ever more rarely. */
    private final Map<String, Pause> pauses = new ConcurrentHashMap<>();

    private final ModelSettings settings;
    private final Connections connections;
    private final Accounts accounts;
    private final OutboundHttp http;
    private final Clock clock;

    EmbeddingGateway(Settings settings, Connections connections, Accounts accounts, OutboundHttp http, Clock clock) {
        this.settings = ModelSettings.from(settings);
        this.connections = connections;
        this.accounts = accounts;
        this.http = http;
        this.clock = clock;
    }

    @Override
    public Optional<String> chosen() {
        return Optional.ofNullable(settings.embedder).map(ModelName::toString);
    }

    @Override
    public List<float[]> embed(String model, List<String> texts, Duration patience) throws InterruptedException {
        Route route = Route.to(ModelName.parse(model).orElseThrow(), connections);
        String endpoint = route.baseUrl() + " " + model;
        Pause pause = pauses.get(endpoint);
        if (pause != null && clock.instant().isBefore(pause.from().plus(pause.length()))) {
            throw noVectors(model);
        }
        // No token is shorter than a byte.
        var meter = new DayMeter(
                accounts,
                PURPOSE,
                texts.stream()
                        .mapToLong(text -> text.getBytes(UTF_8).length + MARKER_TOKENS)
                        .sum());
        try {
            meter.reserve(settings.registry.facts(route, ModelFacts.NONE).describe(route.name()));
        } catch (OverBudget spent) {
            throw Refusal.unavailable(spent.getMessage());
        }
        JsonNode reply = new PaidRequest(route, http.client(route.trusted()), patience, clock)
                .send(request(route, texts), meter, Refusal::unavailable);
        long used = reply.at("/usage/prompt_tokens").asLong(0);
        if (used > 0) {
            meter.settle(new Usage(used, 0, 0, 0));
        } else {
            meter.chargeInFull();
        }
        List<float[]> vectors = reply.path("data")
                .valueStream()
                .sorted(Comparator.comparingInt(item -> item.path("index").asInt(0)))
                .map(item -> item.path("embedding"))
                .filter(vector -> vector.isArray()
                        && !vector.isEmpty()
                        && vector.valueStream().allMatch(JsonNode::isNumber))
                .map(vector -> Json.convert(vector, float[].class))
                .toList();
        if (vectors.size() != texts.size()
                || vectors.stream().anyMatch(vector -> vector.length != vectors.getFirst().length)) {
            pauses.put(
                    endpoint,
                    new Pause(
                            clock.instant(),
                            pause == null
                                    ? FIRST_PAUSE
                                    : Comparators.min(pause.length().multipliedBy(4), LONGEST_PAUSE)));
            throw noVectors(model);
        }
        pauses.remove(endpoint);
        return vectors;
    }

    private static Refusal noVectors(String model) {
        return Refusal.unavailable(
                model + " did not answer with a vector for each text. Check " + ModelSettings.EMBEDDER + ".");
    }

    private static HttpPost request(Route route, List<String> texts) {
        var post = new HttpPost(route.baseUrl()
                + switch (route.provider()) {
                    case GEMINI -> "/openai/embeddings";
                    case OLLAMA -> "/v1/embeddings";
                    case OPENAI, VERCEL, OPENROUTER, ANTHROPIC, BEDROCK -> "/embeddings";
                });
        if (!route.key().isEmpty()) {
            post.setHeader("Authorization", "Bearer " + route.key());
        }
        ObjectNode body = Json.object().put("model", route.model()).set("input", Json.tree(texts));
        post.setEntity(new ByteArrayEntity(Wire.JSON.writeValueAsBytes(body), ContentType.APPLICATION_JSON));
        return post;
    }
}
