package steward.activities.models;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Json;
import steward.dispatch.settings.BadSetting;
import steward.dispatch.settings.Settings;
import steward.domain.Texts;
import tools.jackson.core.JacksonException;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.DeserializationFeature;

/** What is known of models: the operator's entries, over a gateway's own list, over the entries that ship with Steward. */
final class Registry {
    private static final String SETTING = "MODEL_REGISTRY";
    private static final Pattern SNAPSHOT = Pattern.compile("-(\\d{8}|latest)$");
    private static final Map<String, ModelFacts> BUILT_IN = builtIn();

    private final Map<String, ModelFacts> operators;

    private Registry(Map<String, ModelFacts> operators) {
        this.operators = operators;
    }

    static Registry from(Settings settings) {
        String value = settings.find(SETTING).orElse("{}");
        try {
            return new Registry(
                    parse(value.startsWith("{") ? value.getBytes(UTF_8) : Files.readAllBytes(Path.of(value))));
        } catch (IOException _) {
            throw new BadSetting(SETTING, "is neither JSON nor a file that can be read. Give the file's full path.");
        } catch (JacksonException e) {
            String place = e.getPath().stream()
                    .map(JacksonException.Reference::getPropertyName)
                    .collect(joining(": "));
            String why = String.valueOf(Throwables.getRootCause(e).getMessage());
            throw malformed(place + " (" + why.lines().findFirst().orElse("") + ")");
        }
    }

    /** @param listed what the route's gateway says of the model */
    ModelFacts facts(Route route, ModelFacts listed) {
        String id = route.provider().isGateway()
                ? route.model().replaceFirst("^google/", "gemini/")
                : Texts.word(route.provider()) + "/" + route.model();
        return find(operators, route.name().toString()).over(listed).over(find(BUILT_IN, id));
    }

    /** A model's own entry, over those ending in {@code *} that match it, the longest first. */
    private static ModelFacts find(Map<String, ModelFacts> entries, String model) {
        String name = spelling(model);
        ModelFacts facts = entries.getOrDefault(name, ModelFacts.NONE)
                .over(entries.getOrDefault(SNAPSHOT.matcher(name).replaceFirst(""), ModelFacts.NONE));
        for (int length = name.length(); length >= 0; length--) {
            facts = facts.over(entries.getOrDefault(name.substring(0, length) + "*", ModelFacts.NONE));
        }
        return facts;
    }

    /** Gateways write {@code claude-haiku-4.5} where its maker writes {@code claude-haiku-4-5}. */
    private static String spelling(String name) {
        return name.replace('.', '-');
    }

    private static Map<String, ModelFacts> parse(byte[] json) {
        Map<String, @Nullable ModelFacts> written = Json.MAPPER
                .readerFor(new TypeReference<Map<String, ModelFacts>>() {})
                .with(
                        DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                        DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .readValue(json);
        var entries = new HashMap<String, ModelFacts>();
        written.forEach((name, facts) -> {
            if (facts == null || ModelName.parse(name.replaceFirst("\\*$", "x")).isEmpty()) {
                throw malformed(name);
            }
            entries.put(spelling(name), facts);
        });
        return entries;
    }

    private static BadSetting malformed(String where) {
        return new BadSetting(
                SETTING,
                "has a mistake at " + where.strip() + ". Write entries such as "
                        + "{\"openai/my-model\": {\"context\": 32000, \"price\": {\"input\": 1, \"output\": 4}}}.");
    }

    private static Map<String, ModelFacts> builtIn() {
        try {
            return parse(Resources.toByteArray(Resources.getResource(Registry.class, "registry.json")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
