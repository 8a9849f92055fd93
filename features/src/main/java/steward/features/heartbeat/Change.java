package steward.features.heartbeat;

import org.jspecify.annotations.Nullable;

/** A concern that is new, or no longer reads as it did. */
record Change(
        String source, String key, String text, @Nullable String before) {
    Heartbeat.Item as(Heartbeat.Verdict verdict, @Nullable String note) {
        return new Heartbeat.Item(source, key, text, verdict, note);
    }
}
