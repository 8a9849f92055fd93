package steward.app.stack;

import java.util.Locale;

/** The processes of a stack, in the order in which they start. */
public enum Part {
    POSTGRES,
    TEMPORAL,
    VALKEY,
    APP;

    /** The name of its pid file and its log. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
