package steward.features.dates;

import java.time.Clock;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.dispatch.people.Directory;
import steward.domain.Effect;

@Operations
final class CalculateDate {
    private final Directory directory;
    private final Clock clock;

    CalculateDate(Directory directory, Clock clock) {
        this.directory = directory;
        this.clock = clock;
    }

    @Operation(
            name = "calculate_date",
            effect = Effect.READ,
            route = "POST /dates/calculate",
            description =
                    "Add to a date or time (negative goes back), find the next weekday, measure a gap or convert zones. Never work these out yourself.")
    Reckoning.Answer calculate(Reckoning question) {
        return question.answer(clock.instant(), directory.workspace().timeZone());
    }
}
