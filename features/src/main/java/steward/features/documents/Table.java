package steward.features.documents;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jsoup.nodes.Element;

/** Writes a table as Markdown, with its true header row first, so that every passage cut from it can repeat that row. */
final class Table {
    private static final int WIDEST_SPAN = 50;

    private Table() {}

    /** A table that holds tables or headings only lays a page out. */
    static boolean holdsData(Element table) {
        return table.children().select("table, h1, h2").isEmpty();
    }

    static String markdown(Element table) {
        String caption = table.select("caption").text();
        return (caption.isEmpty() ? "" : caption + "\n") + markdown(rows(table));
    }

    static String markdown(List<List<String>> cells) {
        List<List<String>> rows = cells.stream()
                .map(row -> row.stream()
                        .map(cell -> Markdown.oneLine(cell).replace("|", "\\|"))
                        .toList())
                .filter(row -> filled(row) > 0)
                .toList();
        long widest = rows.stream().mapToLong(Table::filled).max().orElse(0);
        var lines = new ArrayList<String>();
        boolean headed = false;
        for (List<String> row : rows) {
            // A title or a date above the header fills few of the columns.
            if (!headed && (filled(row) < 2 || filled(row) * 2 <= widest)) {
                lines.add(Markdown.oneLine(String.join(" ", row)));
                continue;
            }
            lines.add("| " + String.join(" | ", row) + " |");
            if (!headed) {
                lines.add("|" + "---|".repeat(row.size()));
                headed = true;
            }
        }
        return String.join("\n", lines);
    }

    /** A cell that spans rows is repeated in each, and one that spans columns keeps the later cells under their headers. */
    private static List<List<String>> rows(Element table) {
        List<Element> source = table.select("tr");
        List<Map<Integer, String>> grid =
                source.stream().<Map<Integer, String>>map(_ -> new TreeMap<>()).toList();
        for (int row = 0; row < source.size(); row++) {
            int column = 0;
            for (Element cell : source.get(row).select("td, th")) {
                while (grid.get(row).containsKey(column)) {
                    column++;
                }
                cell.select("p, br, div, li").forEach(part -> part.appendText(" "));
                String text = cell.text();
                for (Map<Integer, String> cells :
                        grid.subList(row, Math.min(row + span(cell, "rowspan"), grid.size()))) {
                    for (int across = 0; across < span(cell, "colspan"); across++) {
                        cells.put(column + across, across == 0 ? text : "");
                    }
                }
            }
        }
        return grid.stream().map(cells -> List.copyOf(cells.values())).toList();
    }

    private static int span(Element cell, String attribute) {
        return Math.clamp(requireNonNullElse(Ints.tryParse(cell.attr(attribute)), 1), 1, WIDEST_SPAN);
    }

    private static long filled(List<String> row) {
        return row.stream().filter(cell -> !cell.isEmpty()).count();
    }
}
