package steward.domain;

/** What an operation does to the world, from least to most guarded. */
public enum Effect {
    /** Runs at once and may be repeated. */
    READ,
    /** Changes our own data, reversibly. */
    WRITE,
    /** Leaves the business or cannot be undone, so it needs a person's decision. */
    EXTERNAL,
    /** Changes what agents may do. Never offered to a model. */
    OWNER;

    public boolean within(Effect ceiling) {
        return compareTo(ceiling) <= 0;
    }
}
