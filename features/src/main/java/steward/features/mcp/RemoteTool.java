package steward.features.mcp;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import steward.domain.Texts;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An entry of a server's tools/list, cut down to what Steward keeps. */
record RemoteTool(String name, String description, @Nullable ObjectNode schema, boolean readOnlyHint) {
    private static final int MAX_NAME = 128;
    private static final int MAX_DESCRIPTION = 4000;
    private static final int MAX_SCHEMA = 64_000;

    static RemoteTool of(JsonNode listed) {
        String name = Texts.head(listed.path("name").stringValue(""), MAX_NAME + 1);
        return new RemoteTool(
                name,
                Texts.shorten(listed.path("description").stringValue(name), MAX_DESCRIPTION),
                usable(listed.path("inputSchema")),
                listed.at("/annotations/readOnlyHint").booleanValue(false));
    }

    /** Why it cannot enter the catalog. */
    Optional<String> flaw() {
        if (name.isBlank() || name.length() > MAX_NAME) {
            return Optional.of("Its name must have 1 to " + MAX_NAME + " characters.");
        }
        return schema == null
                ? Optional.of("Its inputSchema must describe an object, in at most " + MAX_SCHEMA + " characters.")
                : Optional.empty();
    }

    /** Providers want a type and properties at the top, and some refuse a $schema. */
    private static @Nullable ObjectNode usable(JsonNode given) {
        if (!(given instanceof ObjectNode schema)
                || !schema.path("type").stringValue("object").equals("object")
                || schema.toString().length() > MAX_SCHEMA) {
            return null;
        }
        schema.put("type", "object").remove("$schema");
        if (!schema.path("properties").isObject()) {
            schema.putObject("properties");
        }
        return schema;
    }
}
