package steward.trials.bench;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Multiset;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The yardstick for recall: lower-case words with no stemming and no stop list, k1 = 1.5 and b = 0.75. */
final class PlainBm25 {
    private static final Pattern WORD = Pattern.compile("\\w+", Pattern.UNICODE_CHARACTER_CLASS);

    private final List<Multiset<String>> texts;
    private final Multiset<String> textsWith;
    private final double meanLength;

    PlainBm25(List<String> all) {
        texts = all.stream().map(PlainBm25::words).toList();
        textsWith = texts.stream()
                .flatMap(text -> text.elementSet().stream())
                .collect(ImmutableMultiset.toImmutableMultiset());
        meanLength = texts.stream().mapToInt(Multiset::size).average().orElseThrow();
    }

    List<Integer> topTen(String query) {
        Set<String> words = words(query).elementSet();
        double[] scores = texts.stream()
                .mapToDouble(text ->
                        words.stream().mapToDouble(word -> score(word, text)).sum())
                .toArray();
        return IntStream.range(0, texts.size())
                .boxed()
                .sorted(Comparator.comparingDouble(n -> -scores[n]))
                .limit(10)
                .toList();
    }

    private double score(String word, Multiset<String> text) {
        double rarity = Math.log(1 + (texts.size() - textsWith.count(word) + 0.5) / (textsWith.count(word) + 0.5));
        return rarity * text.count(word) * 2.5 / (text.count(word) + 1.5 * (0.25 + 0.75 * text.size() / meanLength));
    }

    private static Multiset<String> words(String text) {
        return WORD.matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .map(word -> word.group())
                .collect(ImmutableMultiset.toImmutableMultiset());
    }
}
