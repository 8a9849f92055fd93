package steward.features.chat;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DraftTest {
    /** Pieces are lost, doubled and shuffled, and the model is asked again. What is left on screen must be the stored text. */
    @Test
    void aFollowerEndsWithTheStoredTextAndNeverShowsWordsThatNoTakeBeganWith() {
        for (int seed = 0; seed < 2000; seed++) {
            var random = new Random(seed);
            List<String> takes = Stream.generate(() -> random.ints(random.nextInt(12), 0, 2)
                            .mapToObj(bit -> "ab".substring(bit, bit + 1))
                            .collect(joining()))
                    .limit(1 + random.nextInt(3))
                    .toList();
            var screen = new StringBuilder();
            var draft = new Draft("step", event -> {
                if (event instanceof TurnEvent.Text(var delta)) {
                    screen.append(delta);
                } else if (event instanceof TurnEvent.Retracted) {
                    screen.setLength(0);
                }
                assertThat(takes).anyMatch(take -> take.startsWith(screen.toString()));
            });

            unreliably(takes, random).forEach(draft::hear);
            draft.settle(takes.getLast());

            assertThat(screen).as("seed %d", seed).hasToString(takes.getLast());
        }
    }

    @Test
    void aRetryThatOpensWithTheSameWordsIsNotNoticed() {
        var events = new ArrayList<TurnEvent>();
        var draft = new Draft("step", events::add);

        draft.hear(new Drafts.Piece(1, 1, false, 0, "Dear A"));
        draft.hear(new Drafts.Piece(1, 2, false, 0, "Dear"));
        draft.hear(new Drafts.Piece(1, 2, false, 4, " Ada"));
        draft.settle("Dear Ada,");

        assertThat(events)
                .containsExactly(
                        new TurnEvent.StepBegan("step"),
                        new TurnEvent.Text("Dear A"),
                        new TurnEvent.Text("da"),
                        new TurnEvent.Text(","));
    }

    private static List<Drafts.Piece> unreliably(List<String> takes, Random random) {
        var pieces = new ArrayList<Drafts.Piece>();
        for (int take = 0; take < takes.size(); take++) {
            String text = takes.get(take);
            for (int at = 0, end; at < text.length(); at = end) {
                end = Math.min(text.length(), at + 1 + random.nextInt(3));
                int from = random.nextInt(5) == 0 ? 0 : at;
                for (int copies = random.nextInt(8) == 0 ? 0 : 1 + random.nextInt(2); copies > 0; copies--) {
                    pieces.add(
                            Math.max(0, pieces.size() - random.nextInt(3)),
                            new Drafts.Piece(1, take, false, from, text.substring(from, end)));
                }
            }
        }
        return pieces;
    }
}
