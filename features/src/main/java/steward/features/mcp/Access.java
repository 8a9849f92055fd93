package steward.features.mcp;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import java.net.URI;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import steward.dispatch.http.OutboundHttp;
import steward.domain.Refusal;
import tools.jackson.databind.node.ObjectNode;

/** A server's URL and the headers that it wants. Both may hold keys, so they are stored sealed and never shown. */
record Access(URI url, Map<String, String> headers) {
    static final String MASK = "***";

    private static final int MAX_HEADERS = 20;
    private static final Pattern HEADER_NAME = Pattern.compile("[A-Za-z0-9_-]{1,100}");
    private static final Pattern HEADER_VALUE = Pattern.compile("[ -~]{1,8000}");
    private static final Pattern OUR_HEADERS = Pattern.compile(
            "(?i)accept(-encoding)?|connection|content-.*|expect|host|mcp-.*|te|transfer-encoding|upgrade");
    private static final Pattern CREDENTIAL = Pattern.compile("(?i)auth|cookie|key|pass|secret|token");
    /** Masking a value such as "v2" wherever it occurs would garble results. */
    private static final int SHORTEST_UNNAMED_SECRET = 8;

    static Access checked(String url, ObjectNode given) {
        if (given.size() > MAX_HEADERS) {
            throw Refusal.invalid("headers", "must be at most " + MAX_HEADERS + ".");
        }
        var headers = new TreeMap<String, String>();
        given.forEachEntry((name, value) -> {
            if (!HEADER_NAME.matcher(name).matches()) {
                throw Refusal.invalid("headers", "a name may hold only letters, digits, '-' and '_'.");
            }
            if (OUR_HEADERS.matcher(name).matches()) {
                throw Refusal.invalid("headers." + name, "is set by Steward. Remove it.");
            }
            String text = value.stringValue("").strip();
            if (!HEADER_VALUE.matcher(text).matches()) {
                throw Refusal.invalid("headers." + name, "must be a string of 1 to 8000 ASCII characters on one line.");
            }
            headers.put(name, text);
        });
        return new Access(checked(url.strip()), headers);
    }

    private static URI checked(String text) {
        return OutboundHttp.address(text)
                .orElseThrow(() -> Refusal.invalid(
                        "url",
                        "must look like https://host/mcp, with no user name or password. Put a key in headers."));
    }

    String address() {
        return url.getScheme() + "://" + url.getRawAuthority() + url.getRawPath()
                + (url.getRawQuery() == null ? "" : "?" + MASK);
    }

    /** What a server might say back, longest first. It may repeat the token of "Bearer TOKEN" alone. */
    List<String> secrets() {
        Stream<Map.Entry<String, String>> query = Stream.of(url.getRawQuery(), url.getQuery())
                .flatMap(text -> Splitter.on('&').splitToStream(requireNonNullElse(text, "")))
                .map(pair -> Map.entry(pair, pair.substring(pair.indexOf('=') + 1)));
        return Stream.concat(headers.entrySet().stream(), query)
                .flatMap(named -> Stream.of(
                                named.getValue(),
                                named.getValue().substring(named.getValue().lastIndexOf(' ') + 1))
                        .filter(value -> value.length()
                                >= (CREDENTIAL.matcher(named.getKey()).find() ? 1 : SHORTEST_UNNAMED_SECRET)))
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
    }

    @Override
    public String toString() {
        return address();
    }
}
