package steward.features.documents;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads CSV with whichever of the usual separators gives the most rows of one width. */
final class Csv {
    private static final int SAMPLE = 50;
    private static final Pattern HINT = Pattern.compile("\\A\"?sep=.\"?\\n");

    private Csv() {}

    static List<List<String>> rows(String text) throws IOException {
        String body = HINT.matcher(text).replaceFirst("");
        // Of two that fit, the later wins: a comma may be a decimal mark, and the others rarely mean anything else.
        char best = ',';
        long bestFit = 0;
        for (char separator : ",|;\t".toCharArray()) {
            long fit = read(body, separator, SAMPLE).stream()
                    .filter(row -> row.size() > 1)
                    .collect(Collectors.groupingBy(List::size, Collectors.counting()))
                    .values()
                    .stream()
                    .reduce(0L, Math::max);
            if (fit > 0 && fit >= bestFit) {
                best = separator;
                bestFit = fit;
            }
        }
        return read(body, best, Integer.MAX_VALUE);
    }

    private static List<List<String>> read(String text, char separator, int most) throws IOException {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(separator != '\t')
                .setTrailingData(true)
                .setLenientEof(most == SAMPLE)
                .get();
        try (CSVParser parser = CSVParser.parse(text, format)) {
            return parser.stream().limit(most).map(CSVRecord::toList).toList();
        }
    }
}
