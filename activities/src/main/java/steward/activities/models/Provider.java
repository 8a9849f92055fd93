package steward.activities.models;

import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import steward.dispatch.settings.BadSetting;
import steward.dispatch.settings.Settings;
import steward.domain.Texts;

/** Who serves models, and the settings that say where and with which key. */
enum Provider {
    OPENAI("OPENAI", "https://api.openai.com/v1"),
    ANTHROPIC("ANTHROPIC", "https://api.anthropic.com"),
    GEMINI("GEMINI", "https://generativelanguage.googleapis.com"),
    OLLAMA("OLLAMA", "http://localhost:11434"),
    VERCEL("AI_GATEWAY", "https://ai-gateway.vercel.sh/v1"),
    OPENROUTER("OPENROUTER", "https://openrouter.ai/api/v1"),
    BEDROCK("BEDROCK", "https://bedrock-mantle.us-east-1.api.aws");

    static final List<Provider> GATEWAYS = List.of(VERCEL, OPENROUTER);

    private static final Pattern KEY = Pattern.compile("[!-~]*");

    final String keySetting;
    final String urlSetting;
    final String defaultUrl;

    Provider(String prefix, String defaultUrl) {
        this.keySetting = prefix + "_API_KEY";
        this.urlSetting = prefix + "_BASE_URL";
        this.defaultUrl = defaultUrl;
    }

    static Optional<Provider> named(String name) {
        return switch (name) {
            case "google" -> Optional.of(GEMINI);
            case "gateway" -> Optional.of(VERCEL);
            default ->
                Stream.of(values())
                        .filter(provider -> Texts.word(provider).equals(name))
                        .findAny();
        };
    }

    boolean isGateway() {
        return GATEWAYS.contains(this);
    }

    /** A server of one's own may need no key. */
    boolean isSetIn(Settings settings) {
        return settings.find(keySetting).isPresent()
                || ((this == OPENAI || this == OLLAMA)
                        && settings.find(urlSetting).isPresent());
    }

    String howToSet() {
        return this == OLLAMA ? "Set " + urlSetting + ", usually to " + defaultUrl + "." : "Set " + keySetting + ".";
    }

    /** Empty when there is none. */
    String key(Settings settings) {
        String key = settings.find(keySetting).orElse("");
        if (!KEY.matcher(key).matches()) {
            throw new BadSetting(keySetting, "holds a space or a character that no key has. Paste the key again.");
        }
        return key;
    }

    URI url(Settings settings) {
        URI url = settings.url(urlSetting, "https", "http").orElseGet(() -> URI.create(defaultUrl));
        if (url.getUserInfo() != null || url.getQuery() != null || url.getFragment() != null) {
            throw new BadSetting(
                    urlSetting,
                    "holds more than a host and a path. Remove the rest; a key goes in " + keySetting + ".");
        }
        return url;
    }
}
