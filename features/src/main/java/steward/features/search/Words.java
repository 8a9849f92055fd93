package steward.features.search;

import java.text.Normalizer;
import java.util.regex.Pattern;

/** Prepares text for PostgreSQL's stemmer, whose parser would keep "and/or", "-1042" or "café" apart from their words. */
final class Words {
    private static final Pattern ACCENTS = Pattern.compile("\\p{InCombiningDiacriticalMarks}+");
    private static final Pattern BETWEEN = Pattern.compile("[^\\p{L}\\p{N}\\p{M}]+");

    /** These scripts have no spaces, so each character stands for a word. */
    private static final Pattern UNSPACED = Pattern.compile("[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}]");

    private Words() {}

    static String of(String text) {
        String bare = ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD))
                .replaceAll("");
        return UNSPACED.matcher(BETWEEN.matcher(bare).replaceAll(" ")).replaceAll(" $0 ");
    }
}
