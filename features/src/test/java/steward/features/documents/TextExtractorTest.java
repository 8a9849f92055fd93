package steward.features.documents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import steward.domain.FileData;
import steward.domain.Refusal;

class TextExtractorTest {
    @Test
    void aPdfKeepsItsLinesAndPageNumbers() {
        assertThat(text("handbook.pdf"))
                .isEqualTo(
                        "# Page 1\nWe open at nine.\nWe close at six.\n# Page 3\nThe grinder is cleaned every Friday.");
    }

    @Test
    void aWordFileKeepsItsHeadingsAndTables() {
        assertThat(text("returns.docx")).isEqualTo("""
                # Returns
                Unopened beans can be sent back within 30 days.
                ## Fees
                | Zone | Fee |
                |---|---|
                | Local | Free |
                | Abroad | €12 |""");
    }

    @Test
    void aWordFileKeepsItsLetterheadAndFooter() {
        assertThat(text("offer.docx").lines())
                .containsExactlyInAnyOrder("Call 555 0100", "Tea costs $3.", "Prices exclude VAT");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<html>", "<h1 align=center>Shop</h1>", "<div>", "Use <html> and <head> tags"})
    void aTagDoesNotMakeAWebPageOfText(String tag) {
        String text = tag + "\n# Hours\nWrite to <shop@example.com>";

        Stream.of("README.md", "a.txt")
                .forEach(name -> assertThat(TextExtractor.extract(name, text.getBytes(UTF_8))
                                .text())
                        .isEqualTo(text));
        assertThat(TextExtractor.extract("/notes", text.getBytes(UTF_8), "text/plain; charset=utf-8")
                        .text())
                .isEqualTo(text);
        assertThat(TextExtractor.extract("a.csv", ("Item,Body\nTea," + tag).getBytes(UTF_8))
                        .text())
                .endsWith("| Tea | " + tag + " |");
    }

    @Test
    void mergedCellsThatWouldMultiplyAFileAreRefusedByName() {
        String rows = "<tr><td>x".repeat(50) + "</table>";
        String wide = "<td rowspan=50 colspan=50>";

        Stream.of(
                        "<table><tr>" + wide.repeat(40_000) + rows,
                        ("<table><tr>" + wide.repeat(100) + rows).repeat(100),
                        "<table><tr><td rowspan=50>" + "word ".repeat(100_000) + rows)
                .forEach(page -> assertRefused("a.html", page.getBytes(UTF_8), "holds over 2,000,000 characters"));
    }

    @Test
    void slidesAreNumbered() {
        assertThat(text("pitch.pptx"))
                .isEqualTo(
                        "# Slide 1\nOur story\nRoasting since 2011\n# Slide 2\nNext year\nA second shop by the harbour");
    }

    @ParameterizedTest
    @ValueSource(strings = {"prices.xlsx", "prices.xls"})
    void aSheetsHeaderRowIsFoundBelowItsTitleAndEmptyCellsKeepTheirColumns(String file) {
        assertThat(text(file)).startsWith("""
                # Wholesale
                Price list, spring
                | Code | Product | Note | Price |
                |---|---|---|---|
                | B-001 | House blend no. 1 |  | $11.50 |
                | B-002 | House blend no. 2 | organic | $12.50 |""");
    }

    @Test
    void aWebPageLosesItsMenusAndScriptsAndRepeatsMergedCells() {
        var page = TextExtractor.extract("menu.html", """
                <!doctype html><title>Café Nord</title><style>p {}</style><nav><a href=/>Home</a></nav>
                <h1>Menu</h1><p>Fresh <b>crème</b>
                daily<script>track()</script>
                <table><tr><th>Item<th>Size<th>Price<tr><td rowspan=2>Tea<td>S<td>€2<tr><td>L<td>€3</table>""".getBytes(UTF_8));

        assertThat(page).isEqualTo(new TextExtractor.Extracted("Café Nord", """
                # Menu
                Fresh crème daily
                | Item | Size | Price |
                |---|---|---|
                | Tea | S | €2 |
                | Tea | L | €3 |"""));
    }

    @ParameterizedTest
    @CsvSource(
            value = {"UTF-8/false/,", "UTF-8/true/;", "UTF-16LE/true/'\t'", "windows-1252/false/;"},
            delimiter = '/')
    void aCsvFileReadsTheSameHoweverItWasSaved(String charset, boolean mark, String separator) {
        String csv = (mark ? "\uFEFF" : "")
                + "Product_Price\r\nCafé crème_€3.50\r\n\"Tea, green\"_€2.80\r\n".replace("_", separator);

        assertThat(TextExtractor.extract("prices.csv", csv.getBytes(Charset.forName(charset)))
                        .text())
                .isEqualTo("| Product | Price |\n|---|---|\n| Café crème | €3.50 |\n| Tea, green | €2.80 |");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '/',
            value = {
                "Valid from,1 May;Product,Small,Large/| Product | Small | Large |",
                "Product,Price,;,Small,Large/| Product | Price Small | Price Large |",
                "Product,Small,Large;,$,$/| Product | Small $ | Large $ |",
                ",2026,2027/|  | 2026 | 2027 |",
                "Product,Small,Large;Water,free,free/| Product | Small | Large |"
            })
    void theHeaderIsFoundBelowNotesAndMayTakeTwoRows(String top, String header) {
        assertThat(TextExtractor.extract("a.csv", (top.replace(';', '\n') + "\nTea,2,3").getBytes(UTF_8))
                        .text())
                .contains(header + "\n|---|---|---|\n")
                .endsWith("| Tea | 2 | 3 |");
    }

    @ParameterizedTest
    @ValueSource(strings = {"faq.md", "faq.txt", "faq"})
    void markdownAndTextStayAsWritten(String name) {
        assertThat(TextExtractor.extract(name, "\uFEFF# Café\r\nOpen 9–18, <b>daily</b>.\r\n".getBytes(UTF_8))
                        .text())
                .isEqualTo("# Café\nOpen 9–18, <b>daily</b>.");
    }

    @ParameterizedTest
    @CsvSource({"locked.pdf, is encrypted", "locked.docx, is encrypted", "scan.pdf, holds no text"})
    void aFileWithNoTextToReadIsRefusedByName(String name, String reason) {
        assertRefused(name, sample(name), reason);
    }

    @ParameterizedTest
    @ValueSource(strings = {"handbook.pdf", "returns.docx", "prices.xlsx", "prices.xls", "pitch.pptx"})
    void aFileThatWasCutOffIsRefusedByName(String name) {
        assertRefused(name, Arrays.copyOf(sample(name), sample(name).length / 3), "");
    }

    @Test
    void emptyOversizedAndForeignFilesAreRefusedByName() {
        var noise = new byte[4000];
        new Random(1).nextBytes(noise);

        assertRefused("a.txt", new byte[0], "is empty");
        assertRefused("a.txt", " \n ".getBytes(UTF_8), "holds no text");
        assertRefused("a.txt", new byte[FileData.MAX_BYTES + 1], "is over 20 MiB");
        assertRefused("a.txt", "word ".repeat(500_000).getBytes(UTF_8), "holds over 2,000,000 characters");
        Stream.of("a.bin", "a.txt", "a.csv", "a.pdf", "a.docx").forEach(name -> assertRefused(name, noise, ""));
        Stream.of("a.pdf", "a.docx")
                .forEach(name -> assertRefused(name, "Not really".getBytes(UTF_8), "cannot be read"));
    }

    private static void assertRefused(String name, byte[] content, String reason) {
        assertThatThrownBy(() -> TextExtractor.extract(name, content), name)
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("'" + name + "' " + reason);
    }

    private static String text(String name) {
        return TextExtractor.extract(name, sample(name)).text();
    }

    private static byte[] sample(String name) {
        try {
            return Resources.toByteArray(Resources.getResource(TextExtractorTest.class, name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
