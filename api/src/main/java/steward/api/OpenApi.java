package steward.api;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import java.util.Set;
import steward.dispatch.Json;
import steward.dispatch.catalog.Capability;
import steward.dispatch.catalog.Catalog;
import steward.domain.FileData;
import steward.domain.Texts;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The OpenAPI document, derived from the catalog. */
final class OpenApi {
    private static final String FRAME = """
            {"openapi": "3.1.0", "info": {"title": "Steward", "version": "1"}, "servers": [{"url": "/api/v1"}], "security": [{"token": []}],
             "components": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
              "responses": {"problem": {"description": "An RFC 9457 problem that names the cause and the mend.",
               "content": {"application/problem+json": {"schema": {"type": "object", "required": ["title", "status", "detail"], "properties": {
                "type": {"type": "string"}, "title": {"type": "string"}, "status": {"type": "integer"}, "detail": {"type": "string"}, "field": {"type": "string"}}}}}}}}}""";

    private OpenApi() {}

    static ObjectNode of(Catalog catalog) {
        var document = (ObjectNode) Json.MAPPER.readTree(FRAME);
        for (Capability capability :
                catalog.operations().stream().filter(Capability::forPeople).toList()) {
            ObjectNode entry = document.withObjectProperty("paths")
                    .withObjectProperty(capability.route().path())
                    .putObject(Ascii.toLowerCase(capability.route().method()))
                    .put("operationId", capability.name())
                    .put("description", capability.description())
                    .put("x-effect", Texts.word(capability.effect()))
                    .put("x-role", Texts.word(capability.role()));
            describeRequest(entry, capability);
            describeResponses(entry.putObject("responses"), capability, catalog);
        }
        // Streams are not operations, so they are described by hand.
        document.withObjectProperty("paths").setAll((ObjectNode)
                Json.MAPPER.readTree(requireNonNull(OpenApi.class.getResourceAsStream("chat-paths.json"))));
        return document;
    }

    private static void describeRequest(ObjectNode entry, Capability capability) {
        ArrayNode parameters = entry.putArray("parameters");
        ObjectNode input = capability.input().json().deepCopy();
        ObjectNode fields = input.withObjectProperty("properties");
        if (capability.route().path().contains("{id}")) {
            parameter(parameters, "id", "path", fields.remove("id")).put("required", true);
            input.withArrayProperty("required").removeIf(name -> name.asString().equals("id"));
        }
        if (capability.followWith() != null) {
            parameter(
                            parameters,
                            Arguments.WAIT,
                            "query",
                            Json.object()
                                    .put("type", "integer")
                                    .put("minimum", 0)
                                    .put("maximum", Following.LONGEST_WAIT_SECONDS))
                    .put("description", "Seconds to wait for the work to end.");
        }
        if (Set.of("GET", "DELETE").contains(capability.route().method())) {
            fields.forEachEntry((name, schema) -> parameter(parameters, name, "query", schema));
            return;
        }
        parameter(
                parameters, RestRoutes.IDEMPOTENCY_KEY, "header", Json.object().put("type", "string"));
        if (!fields.isEmpty()) {
            json(entry.putObject("requestBody").put("required", true), input);
        }
        if (Transfers.takesFile(capability)) {
            ObjectNode form = input.deepCopy();
            form.withObjectProperty("properties").set(Transfers.FIELD, bytes());
            ObjectNode content = entry.withObject("/requestBody/content");
            content.putObject("multipart/form-data").set("schema", form);
            content.putObject(FileData.UNKNOWN_TYPE).set("schema", bytes());
            parameter(parameters, Transfers.FILENAME, "query", Json.object().put("type", "string"))
                    .put("description", "Names a file that is sent as the whole body.");
        }
    }

    private static void describeResponses(ObjectNode responses, Capability capability, Catalog catalog) {
        Capability reader = capability.followWith() == null ? capability : catalog.get(capability.followWith());
        json(
                responses.putObject("200").put("description", "Done."),
                reader.resultSchema().get());
        if (capability.followWith() != null) {
            json(
                    responses.putObject("202").put("description", "Accepted, and not yet ended."),
                    reader.resultSchema().get());
        }
        responses.putObject("default").put("$ref", "#/components/responses/problem");
    }

    private static ObjectNode parameter(ArrayNode parameters, String name, String place, JsonNode schema) {
        return parameters.addObject().put("name", name).put("in", place).set("schema", schema);
    }

    private static void json(ObjectNode message, ObjectNode schema) {
        boolean file = Transfers.isFile(schema);
        message.putObject("content")
                .putObject(file ? "*/*" : "application/json")
                .set("schema", file ? bytes() : schema);
    }

    private static ObjectNode bytes() {
        return Json.object().put("type", "string").put("format", "binary");
    }
}
