package steward.features.documents;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.http.OutboundHttp;

/** Gets one address under the address rule, within bounds of time and size. It follows no redirect of its own accord. */
@Component
final class Fetcher {
    private static final Duration DEADLINE = Duration.ofSeconds(30);
    private static final int LONGEST_ROBOTS = 500 << 10;
    private static final int ROBOTS_REDIRECTS = 5;

    /** @param content one byte more than the limit, if there was more */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    record Fetched(
            URI url,
            int status,
            @Nullable String mediaType,
            @Nullable URI movedTo,
            byte[] content) {
        List<URI> links() throws IOException {
            if (mediaType == null || !mediaType.contains("html")) {
                return List.of();
            }
            return Jsoup.parse(new ByteArrayInputStream(content), null, url.toString())
                    .select("a[href]:not([rel~=nofollow])")
                    .stream()
                    .flatMap(link -> Addresses.parse(link.absUrl("href")).stream())
                    .toList();
        }
    }

    private final OutboundHttp http;

    Fetcher(OutboundHttp http) {
        this.http = http;
    }

    Fetched get(URI url, int mostBytes) throws IOException {
        var request = new HttpGet(url);
        var answered =
                new CompletableFuture<Boolean>().completeOnTimeout(false, DEADLINE.toSeconds(), TimeUnit.SECONDS);
        var _ = answered.thenAccept(inTime -> {
            if (!inTime) {
                request.cancel();
            }
        });
        try {
            return http.client(false).execute(request, response -> {
                Fetched fetched = read(url, response, mostBytes);
                if (fetched.content().length > mostBytes) {
                    // Closing the reply would read it to its end.
                    request.cancel();
                    response.setEntity(null);
                }
                return fetched;
            });
        } finally {
            answered.complete(true);
        }
    }

    /** A site with no such file allows everything. One that fails to serve it has not said what it allows. */
    Robots robots(URI page) throws IOException {
        Fetched file = get(page.resolve("/robots.txt"), LONGEST_ROBOTS);
        for (int hops = 0;
                hops < ROBOTS_REDIRECTS && file.movedTo() != null && Addresses.sameSite(page, file.movedTo());
                hops++) {
            file = get(file.movedTo(), LONGEST_ROBOTS);
        }
        if (file.status() >= 500 || file.status() == 429) {
            throw new IOException("its robots.txt answered " + file.status());
        }
        return file.status() == 200 ? Robots.parse(new String(file.content(), UTF_8)) : Robots.NONE;
    }

    private static Fetched read(URI url, ClassicHttpResponse response, int mostBytes) throws IOException {
        HttpEntity body = response.getEntity();
        Header location = response.getCode() / 100 == 3 ? response.getFirstHeader("Location") : null;
        Element link = new Element("a").attr("href", location == null ? "" : location.getValue());
        link.setBaseUri(url.toString());
        return new Fetched(
                url,
                response.getCode(),
                body == null ? null : body.getContentType(),
                location == null ? null : Addresses.parse(link.absUrl("href")).orElse(null),
                body == null ? new byte[0] : body.getContent().readNBytes(mostBytes + 1));
    }
}
