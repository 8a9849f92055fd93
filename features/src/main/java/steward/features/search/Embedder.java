package steward.features.search;

import java.time.Duration;
import java.util.List;

/** A model that turns text into a vector. Calls are made with a workspace in scope. */
interface Embedder {
    /** As {@code provider/model}. It is stored with each vector. */
    String name();

    /** The cosine from which a passage counts as being about the query. */
    double closeFrom();

    /** The same model, for a caller who would sooner go without than wait much longer than this for a provider. */
    default Embedder within(Duration patience) {
        return this;
    }

    float[] query(String text);

    List<float[]> passages(List<String> texts);

    /** The model cannot be used just now. Search goes on by words, and the vectors stay owed. */
    final class Unavailable extends RuntimeException {
        Unavailable(String reason) {
            super(reason, null, false, false);
        }
    }
}
