package steward.features.search;

import java.util.StringJoiner;

final class Vectors {
    private Vectors() {}

    /** As pgvector reads it, at unit length, so that an inner product is a cosine. */
    static String literal(float[] vector) {
        double squares = 0;
        for (float part : vector) {
            squares += part * part;
        }
        float scale = squares == 0 ? 0 : (float) (1 / Math.sqrt(squares));
        var text = new StringJoiner(",", "[", "]");
        for (float part : vector) {
            text.add(Float.toString(part * scale));
        }
        return text.toString();
    }
}
