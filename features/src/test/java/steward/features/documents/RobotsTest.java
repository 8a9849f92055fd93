package steward.features.documents;

import static org.assertj.core.api.Assertions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RobotsTest {
    private static final Robots RULES = Robots.parse("""
            \uFEFFUser-agent: *\r
            Disallow: /

            User-agent: other
            user-agent: Steward/1.0 # us
            Disallow: /private # and all below
            Allow: /private/press
            Disallow: /*.pdf$
            Disallow: /café
            Crawl-delay: 86400

            User-agent: other
            Disallow: /shop""");

    @ParameterizedTest
    @CsvSource({
        "/, true",
        "/shop, true",
        "/private/a, false",
        "/private/press/a, true",
        "/a.pdf/b.pdf, false",
        "/a.pdf.html, true",
        "/café, false"
    })
    void theLongestRuleOfOurOwnGroupDecides(String path, boolean allowed) {
        assertThat(RULES.allows(Addresses.given("example.com" + path))).isEqualTo(allowed);
    }

    @Test
    void aDelayIsKeptWithinReason() {
        assertThat(RULES.delay()).hasSeconds(10);
    }

    @Test
    void anAddressHasOneSpelling() {
        assertThat(Addresses.given(" HTTPS://Bücher.example:443/a/../b c#top "))
                .hasToString("https://xn--bcher-kva.example/b%20c");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "file:///notes.txt",
                "ftp://example.com",
                "https://ann:pw@example.com",
                "https://",
                "not an address"
            })
    void anythingButAPlainWebAddressIsRefused(String url) {
        assertThatThrownBy(() -> Addresses.given(url)).hasMessageStartingWith("url: must be");
    }
}
