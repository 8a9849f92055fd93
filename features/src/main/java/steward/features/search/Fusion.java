package steward.features.search;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Adds up two lists of scores, each scaled to run from 0 to 1. Unlike fusing by rank, this keeps a clear lead clear. */
final class Fusion {
    /** Just over half, so that the one passage with an exact code or name beats the one that merely sounds nearest. */
    private static final double WORDS = 0.51;

    /** Among a few passages, a smaller difference in similarity than this is not stretched to the whole scale. */
    private static final double LEAST_SPREAD = 0.03;

    /** @param similarity the cosine, for a passage found by meaning */
    record Scored(long id, double score, double similarity) {}

    private final Map<Long, Double> scores = new HashMap<>();
    private final Set<Long> relevant = new HashSet<>();
    private final int listLength;

    Fusion(int listLength) {
        this.listLength = listLength;
    }

    void addWords(List<Scored> found) {
        var range = found.stream().mapToDouble(Scored::score).summaryStatistics();
        // A list that is not full holds every match. A full one may be all ties, which must still count for something.
        double floor = found.size() < listLength ? 0 : Math.min(range.getMin(), 0.9 * range.getMax());
        add(found, floor, range.getMax() - floor, WORDS);
        found.forEach(passage -> relevant.add(passage.id()));
    }

    void addMeaning(List<Scored> found, double closeFrom) {
        var range = found.stream().mapToDouble(Scored::score).summaryStatistics();
        add(found, range.getMin(), Math.max(range.getMax() - range.getMin(), LEAST_SPREAD), 1 - WORDS);
        found.stream()
                .filter(passage -> passage.similarity() >= closeFrom)
                .forEach(passage -> relevant.add(passage.id()));
    }

    Set<Long> ids() {
        return scores.keySet();
    }

    double score(long id) {
        return scores.getOrDefault(id, 0.0);
    }

    boolean relevant(long id) {
        return relevant.contains(id);
    }

    private void add(List<Scored> found, double floor, double spread, double weight) {
        found.forEach(passage -> scores.merge(passage.id(), weight * (passage.score() - floor) / spread, Double::sum));
    }
}
