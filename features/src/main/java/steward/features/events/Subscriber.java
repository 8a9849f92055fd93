package steward.features.events;

/** A bean that reacts to events. */
public interface Subscriber {
    /** Hears of every event once, in the transaction that stores it. Slow or fallible work belongs in a job. */
    void hear(Event event);
}
