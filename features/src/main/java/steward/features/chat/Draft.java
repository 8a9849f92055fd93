package steward.features.chat;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** One step's words as a follower is told them: each once and in order, whatever is lost, repeated or retried on the way. */
final class Draft {
    private final String stepId;
    private final Consumer<TurnEvent> sink;
    private final StringBuilder toldText = new StringBuilder();
    private final StringBuilder toldReasoning = new StringBuilder();
    private Lane text = new Lane();
    private Lane reasoning = new Lane();
    private long take = -1;
    private boolean begun;

    Draft(String stepId, Consumer<TurnEvent> sink) {
        this.stepId = stepId;
        this.sink = sink;
    }

    void hear(Drafts.Piece piece) {
        if (piece.take() < take) {
            return;
        }
        if (piece.take() > take) {
            take = piece.take();
            text = new Lane();
            reasoning = new Lane();
        }
        if (!piece.reasoning()) {
            int known = text.words.length();
            text.add(piece);
            tell(text.words, known, false);
            return;
        }
        reasoning.add(piece);
        if (toldText.isEmpty() && reasoning.words.length() > toldReasoning.length()) {
            tellRest(reasoning.words, toldReasoning, TurnEvent.Reasoning::new);
        }
    }

    /** Ends with the text that the journal holds. */
    void settle(String whole) {
        begin();
        tell(whole, 0, true);
    }

    boolean begun() {
        return begun;
    }

    /** Whether words have come that cannot be told for want of earlier ones. */
    boolean hasGap() {
        return !text.early.isEmpty() || !reasoning.early.isEmpty();
    }

    /** A retry that opens with the words already told goes on from them unnoticed. */
    private void tell(CharSequence words, int checked, boolean complete) {
        int shared = Math.min(words.length(), toldText.length());
        boolean departs = IntStream.range(checked, shared).anyMatch(at -> words.charAt(at) != toldText.charAt(at));
        if (departs || (complete && words.length() < toldText.length())) {
            sink.accept(new TurnEvent.Retracted());
            toldText.setLength(0);
        }
        if (words.length() > toldText.length()) {
            tellRest(words, toldText, TurnEvent.Text::new);
        }
    }

    private void tellRest(CharSequence words, StringBuilder told, Function<String, TurnEvent> event) {
        begin();
        String rest = words.subSequence(told.length(), words.length()).toString();
        told.append(rest);
        sink.accept(event.apply(rest));
    }

    private void begin() {
        if (!begun) {
            begun = true;
            sink.accept(new TurnEvent.StepBegan(stepId));
        }
    }

    private static final class Lane {
        final StringBuilder words = new StringBuilder();
        final TreeMap<Integer, String> early = new TreeMap<>();

        void add(Drafts.Piece piece) {
            early.merge(piece.offset(), piece.text(), (one, other) -> one.length() > other.length() ? one : other);
            while (!early.isEmpty() && early.firstKey() <= words.length()) {
                Map.Entry<Integer, String> next = early.pollFirstEntry();
                String part = next.getValue();
                words.append(part, Math.min(words.length() - next.getKey(), part.length()), part.length());
            }
        }
    }
}
