package steward.features.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.net.InetAddresses;
import jakarta.mail.internet.InternetAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import steward.dispatch.settings.BadSetting;
import steward.dispatch.settings.Settings;

/** The account that mail is sent from. */
public final class MailSettings {
    static final String URL = "SMTP_URL";
    static final String FROM = "MAIL_FROM";
    public static final List<String> NAMES = List.of(URL, FROM);

    private final URI url;
    private final InternetAddress from;

    private MailSettings(URI url, InternetAddress from) {
        this.url = url;
        this.from = from;
    }

    /** Throws {@link BadSetting} for settings that cannot work. It makes no connection, and having no account is fine. */
    public static void check(Settings settings) {
        var _ = of(settings);
    }

    static Optional<MailSettings> of(Settings settings) {
        return settings.url(URL, "smtp", "smtps").map(url -> {
            if (url.getPort() > 65_535
                    || (url.getRawUserInfo() != null && !url.getRawUserInfo().contains(":"))) {
                throw new BadSetting(
                        URL,
                        "has a bad port, or a user name with no password. Write it as smtps://user:password@host:465.");
            }
            String from =
                    settings.require(FROM, "Set it to the address that mail comes from, such as shop@example.com.");
            return new MailSettings(
                    url,
                    Addresses.parse(from)
                            .orElseThrow(
                                    () -> new BadSetting(
                                            FROM,
                                            "is '" + from
                                                    + "'. Write one address, as shop@example.com or The Shop <shop@example.com>.")));
        });
    }

    InternetAddress from() {
        return from;
    }

    String domain() {
        return from.getAddress().substring(from.getAddress().indexOf('@') + 1);
    }

    String host() {
        return url.getHost();
    }

    int port() {
        if (url.getPort() >= 0) {
            return url.getPort();
        }
        return encryptedFromStart() ? 465 : signsIn() ? 587 : 25;
    }

    boolean encryptedFromStart() {
        return url.getScheme().equals("smtps");
    }

    boolean signsIn() {
        return url.getRawUserInfo() != null;
    }

    /** A relay on this machine often has a certificate that nobody signed, and with no password nothing is exposed. */
    boolean triesStartTls() {
        return !encryptedFromStart() && (signsIn() || !isLoopback());
    }

    boolean requiresStartTls() {
        return !encryptedFromStart() && signsIn() && !isLoopback();
    }

    @Nullable
    String user() {
        return credential(0);
    }

    @Nullable
    String password() {
        return credential(1);
    }

    private @Nullable String credential(int index) {
        // A plus sign means a space in a form, but not in an address.
        return signsIn()
                ? URLDecoder.decode(url.getRawUserInfo().split(":", 2)[index].replace("+", "%2B"), UTF_8)
                : null;
    }

    private boolean isLoopback() {
        return Ascii.equalsIgnoreCase(host(), "localhost")
                || (InetAddresses.isUriInetAddress(host())
                        && InetAddresses.forUriString(host()).isLoopbackAddress());
    }
}
