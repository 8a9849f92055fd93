package steward.domain.model;

/** A tool as a model sees it. {@code schema} is the JSON Schema of its arguments. */
public record ToolSpec(String name, String description, String schema) {}
