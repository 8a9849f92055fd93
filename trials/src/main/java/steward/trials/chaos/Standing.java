package steward.trials.chaos;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import steward.trials.Rest;

/** What the API says of all the work. It can only add to the failures that the stand-ins show. */
record Standing(List<Mission> missions, List<Run> runs, List<Card> cards) {
    record Mission(
            String id, String goal, String status, @Nullable Instant endedAt) {}

    record Run(
            String id,
            String input,
            String status,
            boolean ended,
            @Nullable String waitingOn,
            @Nullable String error) {}

    record Card(
            String id,
            String kind,
            Letter arguments,
            String status,
            @Nullable String outcome,
            boolean ended) {}

    /** From the top down: what has ended starts nothing more, so nothing slips between the three reads. */
    static Standing read(Rest rest) {
        return new Standing(
                rest.list("/missions", Mission.class),
                rest.list("/runs", Run.class),
                rest.list("/approvals", Card.class));
    }

    List<String> open() {
        return Stream.<Stream<? extends Record>>of(
                        missions.stream().filter(mission -> mission.endedAt() == null),
                        runs.stream().filter(run -> !run.ended()),
                        cards.stream().filter(card -> !card.ended()))
                .flatMap(records -> records.map(Object::toString))
                .toList();
    }

    /** By the id of each mission and run. */
    Map<String, String> statuses() {
        var statuses = new HashMap<String, String>();
        missions.forEach(mission -> statuses.put(mission.id(), mission.status()));
        runs.forEach(run -> statuses.put(run.id(), run.status()));
        return statuses;
    }
}
