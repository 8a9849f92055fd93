package steward.domain.budget;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import steward.domain.model.ModelInfo;
import steward.domain.model.Price;
import steward.domain.model.Usage;

class QuoteTest {
    /** Runs reserve and settle in any order against shared accounts, each using any part of what it was granted. */
    @Test
    void noInterleavingOfCallsOverspendsAnyAccount() {
        for (int seed = 0; seed < 500; seed++) {
            var random = new Random(seed);
            var model = new ModelInfo(
                    "a/b",
                    100_000,
                    random.nextInt(100, 9000),
                    random.nextBoolean()
                            ? null
                            : new Price(random.nextDouble(10), 0.1, random.nextDouble(12), random.nextDouble(50)));
            List<Spend> limits = Stream.generate(
                            () -> new Spend(random.nextLong(1, 5_000_000), random.nextLong(1, 900_000)))
                    .limit(3)
                    .toList();
            record Call(Spend hold, Spend cost) {}
            var inFlight = new ArrayList<Call>();
            Spend spent = Spend.NOTHING;
            for (int step = 0; step < 200; step++) {
                if (!inFlight.isEmpty() && random.nextInt(3) == 0) {
                    spent = spent.plus(
                            inFlight.remove(random.nextInt(inFlight.size())).cost());
                    continue;
                }
                Spend held = inFlight.stream().map(Call::hold).reduce(Spend.NOTHING, Spend::plus);
                Spend soFar = spent;
                int input = random.nextInt(1, 20_000);
                switch (new Quote(model, input, 512)
                        .against(limits.stream()
                                .map(limit -> new Account(Account.Kind.RUN, "", limit, soFar, held))
                                .toList())) {
                    case Quote.Verdict.Granted(var hold, int cap) -> {
                        int written = random.nextInt(input + 1);
                        inFlight.add(new Call(
                                hold,
                                model.cost(new Usage(
                                        input, 0, written, random.nextBoolean() ? cap : random.nextInt(cap)))));
                    }
                    case Quote.Verdict.Crowded() ->
                        assertThat(inFlight)
                                .as("seed %d waits for nobody", seed)
                                .isNotEmpty();
                    case Quote.Verdict.Exhausted(var account) ->
                        assertThat(model.worstCost(input, Math.min(512, model.outputCap()))
                                        .fitsIn(account.unspent()))
                                .isFalse();
                }
                Spend committed = inFlight.stream().map(Call::cost).reduce(spent, Spend::plus);
                assertThat(limits).as("seed %d", seed).allMatch(committed::fitsIn);
            }
        }
    }

    @Test
    void aSmallBudgetLowersTheOutputCapInsteadOfRefusing() {
        var account = new Account(Account.Kind.RUN, "", new Spend(1, 3000), Spend.NOTHING, Spend.NOTHING);

        var verdict = new Quote(new ModelInfo("a/b", 100_000, 4096, null), 1000, 512).against(List.of(account));

        assertThat(((Quote.Verdict.Granted) verdict).outputCap()).isBetween(1500, 2000);
    }

    @Test
    void cachedTokensCostTheirOwnPrice() {
        assertThat(new Price(3, 0.3, 3.75, 15).microUsd(new Usage(10_000, 8000, 1000, 200)))
                .isEqualTo(3000 + 2400 + 3750 + 3000);
    }
}
