package steward.app.stack;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for something that gives no notice. */
public final class Patience {
    private Patience() {}

    /** Whether the condition came true in time. */
    public static boolean until(Duration limit, BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > limit.toNanos()) {
                return false;
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
        }
        return true;
    }
}
