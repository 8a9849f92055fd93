package steward.dispatch.channels;

/** A run of text in one style. */
public record Span(Style style, String text) {
    public enum Style {
        PLAIN,
        STRONG,
        /** Set apart, so that someone else's words cannot pass for Steward's. */
        QUOTE
    }

    public static Span plain(String text) {
        return new Span(Style.PLAIN, text);
    }

    public static Span strong(String text) {
        return new Span(Style.STRONG, text);
    }

    public static Span quote(String text) {
        return new Span(Style.QUOTE, text);
    }
}
