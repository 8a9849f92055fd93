package steward.features.search;

import org.springframework.stereotype.Component;

@Component
final class Embedders {
    String wanted() {
        return LocalEmbedder.NAME;
    }

    Embedder named(String name) {
        return LocalEmbedder.INSTANCE;
    }
}
