package steward.domain.model;

/** {@code arguments} is what the model wrote, and may be broken JSON. {@code id} is empty when the provider sent none. */
public record ToolCall(String id, String name, String arguments) {}
