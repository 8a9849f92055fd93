package steward.app.stack;

import steward.domain.Texts;

/** The processes of a stack, in the order in which they start. */
public enum Part {
    POSTGRES,
    TEMPORAL,
    VALKEY,
    APP;

    /** The name of its pid file and its log. */
    @Override
    public String toString() {
        return Texts.word(this);
    }
}
