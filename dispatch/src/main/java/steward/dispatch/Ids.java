package steward.dispatch;

import com.fasterxml.uuid.Generators;
import com.fasterxml.uuid.NoArgGenerator;
import java.util.UUID;

public final class Ids {
    private static final NoArgGenerator GENERATOR = Generators.timeBasedEpochGenerator();

    private Ids() {}

    /** Ids sort by age, so lists page by id and indexes grow at one end. */
    public static UUID next() {
        return GENERATOR.generate();
    }
}
