package steward.trials.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import steward.dispatch.Json;
import tools.jackson.databind.JsonNode;

/** Short texts, and questions about them. */
record Conversations(List<Conversation> all) {
    record Question(String text, Set<Integer> evidence, boolean adversarial) {}

    record Conversation(List<String> turns, List<Question> questions) {}

    private static final int ADVERSARIAL = 5;

    /** A folder of LoCoMo's JSON files, each a conversation or a list of them. */
    static Conversations read(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return new Conversations(files.filter(file -> file.toString().endsWith(".json"))
                    .sorted()
                    .map(Json.MAPPER::readTree)
                    .flatMap(json -> json.isArray() ? json.valueStream() : Stream.of(json))
                    .map(Conversations::conversation)
                    .toList());
        }
    }

    /** English words by Zipf's law, with some of its own for each topic. A question is a few words of one text. */
    static Conversations madeUp() {
        JsonNode vocabulary = Json.MAPPER
                .readTree(Conversations.class.getResourceAsStream("/e5-small-v2-q-tokenizer.json"))
                .at("/model/vocab");
        // The model's vocabulary lists words from the commonest to the rarest.
        List<String> words = vocabulary.propertyNames().stream()
                .filter(word -> word.matches("[a-z]{2,}"))
                .toList();
        var random = new Random(1);
        return new Conversations(Stream.generate(() -> {
                    List<String> topical = random.ints(150, 1000, words.size())
                            .mapToObj(words::get)
                            .toList();
                    List<List<String>> turns = Stream.generate(() -> Stream.generate(
                                            () -> zipf(random.nextInt(3) == 0 ? topical : words, random))
                                    .limit(25)
                                    .toList())
                            .limit(50)
                            .toList();
                    return new Conversation(
                            turns.stream()
                                    .map(turn -> String.join(" ", turn) + ".")
                                    .toList(),
                            IntStream.range(0, 10)
                                    .mapToObj(n -> new Question(
                                            String.join(" ", turns.get(n).subList(0, 8)), Set.of(n), false))
                                    .toList());
                })
                .limit(40)
                .toList());
    }

    private static String zipf(List<String> words, Random random) {
        return words.get((int) Math.pow(words.size() + 1, random.nextDouble()) - 1);
    }

    private static Conversation conversation(JsonNode json) {
        List<JsonNode> turns = json.path("conversation")
                .asOptional()
                .orElse(json)
                .valueStream()
                .flatMap(JsonNode::valueStream)
                .filter(turn -> turn.has("dia_id"))
                .toList();
        List<JsonNode> ids = turns.stream().map(turn -> turn.path("dia_id")).toList();
        return new Conversation(
                turns.stream()
                        .map(turn -> turn.path("speaker").asString() + ": "
                                + turn.path("text").asString())
                        .toList(),
                json.path("qa")
                        .valueStream()
                        .map(question -> new Question(
                                question.path("question").asString(),
                                question.path("evidence")
                                        .valueStream()
                                        .map(ids::indexOf)
                                        .filter(turn -> turn >= 0)
                                        .collect(Collectors.toSet()),
                                question.path("category").asInt(0) == ADVERSARIAL))
                        .filter(question -> !question.evidence().isEmpty())
                        .toList());
    }
}
