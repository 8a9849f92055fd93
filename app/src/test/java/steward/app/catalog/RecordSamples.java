package steward.app.catalog;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import steward.app.Api;
import steward.dispatch.catalog.Capability;
import steward.dispatch.catalog.Catalog;
import tools.jackson.databind.JsonNode;

/** Valid input for the operations on business records, read from their schemas, so that a new kind needs little here. */
record RecordSamples(Business business) {
    private static final Set<String> TEXTS =
            Set.of("title", "name", "slug", "summary", "body", "instructions", "note", "text", "type");

    String make(String collection) {
        if (collection.equals("facts")) {
            return Api.id(business.api().get("/entities/" + make("entities")).at("/facts/0"));
        }
        Capability create = business.steward().bean(Catalog.class).operations().stream()
                .filter(operation -> operation.route().equals(new Capability.Route("POST", "/" + collection)))
                .findFirst()
                .orElseThrow(() -> new AssertionError("Teach Business.make how to make one of " + collection));
        return Api.id(
                Business.call(business.api(), create, business.sample(create)).ok());
    }

    Map<String, Object> fields(String name) {
        return switch (name) {
            case "create_plan" -> Map.of("title", "Launch", "steps", List.of(Map.of("text", "Write")));
            case "save_entity" ->
                Map.of("name", "e" + System.nanoTime(), "facts", List.of(Map.of("text", "It exists.")));
            case "save_relation" -> Map.of("from", make("entities"), "type", "knows", "to", make("entities"));
            case "update_brand", "propose_brand_change" -> Map.of("tagline", "t" + System.nanoTime());
            case "get_brand", "list_brand_versions" -> {
                business.api().send("PATCH", "/brand", fields("update_brand")).ok();
                yield Map.of();
            }
            case "mark_plan_step" -> Map.of("step", 1);
            default -> texts(business.steward().bean(Catalog.class).get(name));
        };
    }

    /** New text for each required field, and for one field of an update. */
    private static Map<String, Object> texts(Capability operation) {
        JsonNode schema = operation.input().json();
        Stream<String> wanted = schema.path("properties").has("clear")
                ? schema.path("properties").propertyNames().stream()
                        .filter(TEXTS::contains)
                        .limit(1)
                : schema.path("required").valueStream().map(JsonNode::asString).filter(TEXTS::contains);
        return wanted.collect(Collectors.toMap(field -> field, _ -> "t" + System.nanoTime()));
    }
}
