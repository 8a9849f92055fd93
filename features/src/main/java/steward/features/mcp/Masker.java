package steward.features.mcp;

import java.util.List;
import steward.dispatch.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Takes a server's own keys out of whatever it says. */
record Masker(List<String> secrets) {
    String mask(String text) {
        String masked = text;
        for (String secret : secrets) {
            masked = masked.replace(secret, Access.MASK);
        }
        return masked;
    }

    JsonNode mask(JsonNode json) {
        if (secrets.isEmpty()) {
            return json;
        }
        if (json.isObject()) {
            ObjectNode masked = Json.object();
            json.forEachEntry((name, value) -> masked.set(mask(name), mask(value)));
            return masked;
        }
        if (json.isArray()) {
            return Json.MAPPER
                    .createArrayNode()
                    .addAll(json.valueStream().map(this::mask).toList());
        }
        return json.isString() ? Json.tree(mask(json.stringValue())) : json;
    }

    @Override
    public String toString() {
        return Access.MASK;
    }
}
