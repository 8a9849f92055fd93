package steward.features.search;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/**
 * Compares a query with a few short texts that seldom change, for a caller who cannot wait. Their vectors are made in the
 * background on first use and kept in memory, so every workspace shares the work for the same text.
 */
@Component
public final class Likeness {
    private static final int MOST_TEXTS = 1000;

    private final Embedders embedders;
    private final AsyncLoadingCache<String, Optional<float[]>> vectors = Caffeine.newBuilder()
            .maximumSize(10L * MOST_TEXTS)
            .executor(Thread::startVirtualThread)
            .buildAsync(Likeness::embed);

    Likeness(Embedders embedders) {
        this.embedders = embedders;
    }

    /** Each text's cosine with the query. Empty until all have vectors, and where the local model is not the one in use. */
    public Map<String, Double> to(String query, List<String> texts) {
        if (texts.size() > MOST_TEXTS || !embedders.wanted().equals(LocalEmbedder.NAME)) {
            return Map.of();
        }
        Map<String, Optional<float[]>> ready = vectors.getAll(texts).getNow(Map.of());
        if (ready.isEmpty() || ready.containsValue(Optional.<float[]>empty())) {
            return Map.of();
        }
        float[] asked = LocalEmbedder.INSTANCE.query(query);
        var cosines = new HashMap<String, Double>();
        ready.forEach((text, vector) -> cosines.put(text, cosine(asked, vector.orElseThrow())));
        return cosines;
    }

    private static Optional<float[]> embed(String text) {
        try {
            return Optional.of(LocalEmbedder.INSTANCE.passages(List.of(text)).getFirst());
        } catch (Embedder.Unavailable _) {
            return Optional.empty();
        }
    }

    private static double cosine(float[] a, float[] b) {
        return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
    }

    private static double dot(float[] a, float[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }
}
