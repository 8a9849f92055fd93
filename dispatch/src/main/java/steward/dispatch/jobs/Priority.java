package steward.dispatch.jobs;

/** Each priority has a lane and slots of its own, so a backlog in one delays nothing in another. */
public enum Priority {
    /** Somebody is waiting for it. */
    URGENT(8),
    NORMAL(4),
    /** Bulk work. */
    LOW(2);

    private final int slots;

    Priority(int slots) {
        this.slots = slots;
    }

    /** How many of one workspace's jobs run at once. */
    int slots() {
        return slots;
    }
}
