package steward.testkit.models;

public enum WireFormat {
    OPENAI("/v1"),
    ANTHROPIC("/v1"),
    GEMINI("/v1beta"),
    OLLAMA("");

    final String basePath;

    WireFormat(String basePath) {
        this.basePath = basePath;
    }

    Dialect dialect() {
        return switch (this) {
            case OPENAI -> new OpenAiDialect();
            case ANTHROPIC -> new AnthropicDialect();
            case GEMINI -> new GeminiDialect();
            case OLLAMA -> new OllamaDialect();
        };
    }
}
