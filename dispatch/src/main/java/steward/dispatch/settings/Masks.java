package steward.dispatch.settings;

import java.net.URI;

/** What may be shown of a secret: enough for its owner to tell it from another. */
public final class Masks {
    private static final int SHOWN = 4;
    private static final int SHORTEST_WITH_HINT = 20;

    private Masks() {}

    public static String ofKey(String key) {
        return "…" + (key.length() < SHORTEST_WITH_HINT ? "" : key.substring(key.length() - SHOWN));
    }

    /** A password or a path may be secret, so only the server is named. */
    public static String ofUrl(URI url) {
        return url.getScheme() + "://" + (url.getRawUserInfo() == null ? "" : "…@") + url.getHost()
                + (url.getPort() < 0 ? "" : ":" + url.getPort());
    }
}
