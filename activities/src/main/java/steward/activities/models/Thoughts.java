package steward.activities.models;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;

/** The readable reasoning in a streamed event. */
final class Thoughts {
    /** Anthropic's, Ollama's, and those of servers that speak chat completions, which may send the same words in several. */
    private static final List<JsonPointer> PLACES = Stream.of(
                    "/delta/thinking",
                    "/message/thinking",
                    "/choices/0/delta/reasoning_content",
                    "/choices/0/delta/reasoning",
                    "/choices/0/delta/reasoning_details/0/text",
                    "/choices/0/delta/reasoning_details/0/summary")
            .map(JsonPointer::compile)
            .toList();

    private Thoughts() {}

    static void pass(JsonNode event, Consumer<String> listener) {
        for (JsonPointer place : PLACES) {
            JsonNode words = event.at(place);
            if (words.isString() && !words.stringValue().isEmpty()) {
                listener.accept(words.stringValue());
                return;
            }
        }
    }
}
