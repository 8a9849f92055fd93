package steward.features.triggers;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Json;
import steward.domain.Refusal;
import steward.domain.Texts;
import steward.features.events.Event;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A filter maps dotted paths to values, and admits an event that has them all. A list in the filter means any of
 * them, and a list in the event means any of its members. Case is ignored.
 */
final class Filters {
    private static final int LONGEST = 4000;

    private Filters() {}

    static ObjectNode checked(@Nullable ObjectNode filter) {
        if (filter == null) {
            return Json.object();
        }
        if (filter.toString().length() > LONGEST) {
            throw Refusal.invalid("filter", "must be at most " + LONGEST + " characters.");
        }
        filter.forEachEntry((path, wanted) -> {
            if (members(wanted).findAny().isEmpty() || !members(wanted).allMatch(Filters::isPlain)) {
                throw Refusal.invalid(
                        "filter." + Texts.shorten(path, 80),
                        "must be a string, number or boolean, or a list of them. Reach into an object with a dotted path, such as \"user.login\".");
            }
        });
        return filter;
    }

    static boolean admit(ObjectNode filter, Event event) {
        return filter.propertyStream()
                .allMatch(entry -> Stream.concat(Stream.of(event.data()), Stream.ofNullable(event.raw()))
                        .flatMap(payload -> at(payload, entry.getKey()))
                        .anyMatch(found -> members(entry.getValue())
                                .anyMatch(wanted -> wanted.asString().equalsIgnoreCase(found.asString()))));
    }

    private static Stream<JsonNode> at(JsonNode payload, String path) {
        List<JsonNode> found = List.of(payload);
        for (String name : Splitter.on('.').split(path)) {
            found = found.stream().flatMap(node -> members(node.path(name))).toList();
        }
        return found.stream().filter(Filters::isPlain);
    }

    private static Stream<JsonNode> members(JsonNode node) {
        return node.isArray() ? node.valueStream() : Stream.of(node);
    }

    private static boolean isPlain(JsonNode node) {
        return node.isString() || node.isNumber() || node.isBoolean();
    }
}
