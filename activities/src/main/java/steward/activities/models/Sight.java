package steward.activities.models;

import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import steward.dispatch.Json;
import steward.dispatch.models.Pictures;
import steward.domain.FileData;
import steward.domain.model.Message;
import steward.domain.model.Picture;

/**
 * A conversation with the bytes of the images that one request shows. Each image that it does not show leaves a note,
 * so that the model does not make up what was in it.
 */
record Sight(List<Message> messages, Map<Picture, FileData> images) {
    /** Keeps a request within the size that every provider takes. */
    private static final int MOST_IMAGES = 10;

    private static final String BLIND =
            "this model cannot see it. Tell the person so, and that a model with vision could";

    /** @param sees whether the model may be shown a message's images */
    static Sight of(List<Message> messages, Predicate<Message> sees, Pictures store) {
        if (messages.stream().noneMatch(Sight::hasPictures)) {
            return new Sight(messages, Map.of());
        }
        var images = new HashMap<Picture, FileData>();
        var newestFirst = new ArrayList<Message>();
        int count = 0;
        for (Message message : messages.reversed()) {
            if (!(message instanceof Message.Said said && hasPictures(said))) {
                newestFirst.add(message);
                continue;
            }
            var text = new StringBuilder(said.text());
            var shown = new ArrayList<Picture>();
            for (Picture picture : said.pictures()) {
                boolean wanted = sees.test(said) && count < MOST_IMAGES;
                FileData image = wanted ? store.load(picture).orElse(null) : null;
                if (image == null) {
                    String why = wanted ? "it was deleted" : sees.test(said) ? "newer images took its place" : BLIND;
                    text.append("\n[The image %s is not shown: %s.]".formatted(Json.write(picture.name()), why));
                } else {
                    images.put(picture, image);
                    shown.add(picture);
                    count++;
                }
            }
            newestFirst.add(new Message.Said(text.toString(), shown));
        }
        return new Sight(List.copyOf(newestFirst.reversed()), images);
    }

    static boolean hasPictures(Message message) {
        return message instanceof Message.Said said && !said.pictures().isEmpty();
    }

    long count() {
        return images.isEmpty()
                ? 0
                : messages.stream()
                        .mapToLong(message -> message instanceof Message.Said said
                                ? said.pictures().size()
                                : 0)
                        .sum();
    }

    List<Image> of(Message.Said said) {
        return said.pictures().stream()
                .map(picture -> Objects.requireNonNull(images.get(picture)))
                .map(file -> new Image(file.mediaType(), Base64.getEncoder().encodeToString(file.content())))
                .toList();
    }

    record Image(String mediaType, String base64) {}
}
