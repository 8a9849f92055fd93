package steward.features.search;

/**
 * A piece of text that is found, and cited, by itself.
 *
 * @param heading what it stands under, such as "Price list > Page 2". It is searched together with the text.
 */
public record Passage(String heading, String text) {
    String whole() {
        return heading.isEmpty() ? text : heading + "\n" + text;
    }
}
