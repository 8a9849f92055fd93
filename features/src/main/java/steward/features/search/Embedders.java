package steward.features.search;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import steward.dispatch.models.Embeddings;
import steward.domain.Refusal;

/** The in-process model and the providers' models, by name. */
@Component
final class Embedders {
    private static final Duration SHORTEST_WAIT = Duration.ofSeconds(1);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(15);

    private final Embeddings providers;

    Embedders(Embeddings providers) {
        this.providers = providers;
    }

    String wanted() {
        return providers.chosen().orElse(LocalEmbedder.NAME);
    }

    Embedder named(String name) {
        return name.equals(LocalEmbedder.NAME) ? LocalEmbedder.INSTANCE : new Hosted(name, providers, LONGEST_WAIT);
    }

    private record Hosted(String name, Embeddings providers, Duration patience) implements Embedder {
        @Override
        public Embedder within(Duration time) {
            return new Hosted(name, providers, Comparators.min(Comparators.max(time, SHORTEST_WAIT), LONGEST_WAIT));
        }
        /** A guess, as models differ. It decides only what is called relevant, never the order. */
        @Override
        public double closeFrom() {
            return 0.35;
        }

        @Override
        public float[] query(String text) {
            return passages(List.of(text)).getFirst();
        }

        @Override
        public List<float[]> passages(List<String> texts) {
            if (TransactionSynchronizationManager.isActualTransactionActive()) {
                throw new Unavailable("A transaction must not wait for a provider, nor undo its charge.");
            }
            try {
                return providers.embed(name, texts, patience);
            } catch (Refusal refusal) {
                throw new Unavailable(refusal.getMessage());
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
                throw new Unavailable("The request was cut off.");
            }
        }
    }
}
