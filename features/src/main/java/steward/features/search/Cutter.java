package steward.features.search;

import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import steward.domain.Texts;

/** Cuts Markdown or plain text into passages. Each carries its headings, and each piece of a table its header row. */
final class Cutter {
    static final int LONGEST = 900;
    private static final int LONGEST_HEADING = 120;
    private static final int LONGEST_HEADER_ROW = 1500;
    private static final Pattern HEADING = Pattern.compile("(#{1,6}) +(\\S.*)");
    private static final Pattern TABLE_RULE = Pattern.compile("(?=.*\\|)(?=.*-)[ |:-]+");

    private final List<Passage> passages = new ArrayList<>();
    private final NavigableMap<Integer, String> headings = new TreeMap<>();
    private final StringBuilder open = new StringBuilder();
    private String headerRow = "";
    private boolean headingUnused;

    private Cutter(String title) {
        headings.put(0, Texts.shorten(title.strip(), LONGEST_HEADING));
        headingUnused = !title.isBlank();
    }

    static List<Passage> cut(String title, String text) {
        var cutter = new Cutter(title);
        cutter.read(text.lines().map(String::strip).toList());
        return cutter.passages;
    }

    private void read(List<String> lines) {
        boolean inCode = false;
        for (int at = 0; at < lines.size(); at++) {
            String line = lines.get(at);
            inCode ^= line.startsWith("```");
            Matcher heading = HEADING.matcher(line);
            if (!inCode && line.length() <= LONGEST_HEADING && heading.matches()) {
                enter(heading.group(1).length(), heading.group(2));
            } else if (at + 1 < lines.size() && isHeaderRow(line, lines.get(at + 1))) {
                headerRow = "";
                String both = line + "\n" + lines.get(++at);
                add(both);
                headerRow = both;
            } else {
                headerRow = line.contains("|") ? headerRow : "";
                sentences(line).forEach(this::add);
            }
        }
        close(true);
    }

    private static boolean isHeaderRow(String line, String next) {
        return line.contains("|")
                && line.length() + next.length() <= LONGEST_HEADER_ROW
                && TABLE_RULE.matcher(next).matches();
    }

    private void enter(int level, String heading) {
        close(level <= headings.lastKey());
        headerRow = "";
        headings.tailMap(level).clear();
        headings.put(level, heading);
        headingUnused = true;
    }

    private void add(String line) {
        if (open.length() > headerRow.length() + 1 && open.length() + line.length() > LONGEST + headerRow.length()) {
            close(false);
            open.append(headerRow).append('\n');
        }
        open.append(line).append('\n');
    }

    /** @param leavingHeading a heading with nothing under it, such as a slide's only line, is then a passage by itself */
    private void close(boolean leavingHeading) {
        String text = open.toString().strip();
        open.setLength(0);
        if (!text.isEmpty() || (leavingHeading && headingUnused)) {
            String path = headings.values().stream()
                    .filter(part -> !part.isEmpty())
                    .distinct()
                    .collect(Collectors.joining(" > "));
            passages.add(new Passage(path, text.isEmpty() ? headings.lastEntry().getValue() : text));
            headingUnused = false;
        }
    }

    /** A line that is too long breaks at the end of a sentence, or else of a word, or else anywhere. */
    private static List<String> sentences(String line) {
        var pieces = new ArrayList<String>();
        int from = 0;
        while (line.length() - from > LONGEST) {
            String window = Texts.head(line.substring(from, from + LONGEST + 1), LONGEST);
            int end = Stream.of(
                            BreakIterator.getSentenceInstance(Locale.ROOT), BreakIterator.getLineInstance(Locale.ROOT))
                    .map(breaks -> {
                        breaks.setText(window);
                        return breaks.preceding(window.length() - 1);
                    })
                    .filter(found -> found > LONGEST / 3)
                    .findFirst()
                    .orElse(window.length());
            pieces.add(window.substring(0, end).strip());
            from += end;
        }
        pieces.add(line.substring(from));
        return pieces;
    }
}
