package steward.features.documents;

/** Counts the text that one file's merged cells are copied into, as a few bytes can ask for gigabytes. */
final class Repeats {
    /** What a cell takes besides its text. */
    private static final int BORDER = " | ".length();

    static final class TooMany extends RuntimeException {}

    private long characters;

    /** Returns the text, for one more cell. */
    String copy(String text) {
        characters += text.length() + BORDER;
        if (characters > TextExtractor.MAX_CHARACTERS) {
            throw new TooMany();
        }
        return text;
    }
}
