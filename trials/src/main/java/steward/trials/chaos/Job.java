package steward.trials.chaos;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * One mission or run that the owner starts.
 *
 * @param luck seeds all that is left to chance about it
 */
record Job(int number, Kind kind, long luck) {
    static final BigDecimal AMPLE_USD = BigDecimal.valueOf(50);
    private static final BigDecimal TIGHT_USD = new BigDecimal("0.80");

    /** What the agents at the bottom of the tree do. */
    enum Leaf {
        LOOKS_UP,
        SENDS,
        /** Uses all the output that it is allowed, step after step, until the budget stops it. */
        SPENDS
    }

    enum Kind {
        LOOK_UP(3, 0, Leaf.LOOKS_UP),
        SEND(7, 0, Leaf.SENDS),
        FAN_OUT(2, 1, Leaf.SENDS),
        TWO_LEVELS(1, 2, Leaf.SENDS),
        CANCELLED_RUN(1, 1, Leaf.SENDS),
        TIGHT_RUN(1, 1, Leaf.SPENDS),
        MISSION(3, 1, Leaf.SENDS),
        CANCELLED_MISSION(1, 1, Leaf.SENDS),
        TIGHT_MISSION(1, 1, Leaf.SPENDS),
        /** A mail that is always approved, for a fault that waits for a send. */
        BAIT(0, 0, Leaf.SENDS);

        final int share;
        final int levels;
        final Leaf leaf;

        Kind(int share, int levels, Leaf leaf) {
            this.share = share;
            this.levels = levels;
            this.leaf = leaf;
        }
    }

    /** Dealt like cards, so that twenty jobs hold every kind. */
    static List<Job> draw(int count, Random random) {
        var jobs = new ArrayList<Job>();
        var deck = new ArrayList<Kind>();
        while (jobs.size() < count) {
            if (deck.isEmpty()) {
                Stream.of(Kind.values()).forEach(kind -> deck.addAll(Collections.nCopies(kind.share, kind)));
                Collections.shuffle(deck, random);
            }
            jobs.add(new Job(jobs.size(), deck.removeLast(), random.nextLong()));
        }
        return jobs;
    }

    static Job bait(int number) {
        return new Job(number, Kind.BAIT, number);
    }

    boolean isMission() {
        return kind == Kind.MISSION || kind == Kind.CANCELLED_MISSION || kind == Kind.TIGHT_MISSION;
    }

    boolean isCancelled() {
        return kind == Kind.CANCELLED_RUN || kind == Kind.CANCELLED_MISSION;
    }

    boolean isTight() {
        return kind.leaf == Leaf.SPENDS;
    }

    BigDecimal budget() {
        return isTight() ? TIGHT_USD : AMPLE_USD;
    }

    Task root() {
        return new Task(this, "");
    }
}
