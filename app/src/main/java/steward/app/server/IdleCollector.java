package steward.app.server;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;

/**
 * Collects the old generation while the server has little to do. Left alone, the serial collector would let it grow to
 * a quarter of the machine's memory first.
 */
public final class IdleCollector {
    private static final int LOOK_SECONDS = 5;
    private static final double IDLE_CORES = 0.1;
    private static final long WORTH_A_PAUSE = 32L << 20;

    private IdleCollector() {}

    /** Does nothing under another collector. */
    public static void start() {
        ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().equals("Tenured Gen"))
                .forEach(old -> {
                    var _ = ForkJoinPool.commonPool()
                            .scheduleWithFixedDelay(() -> look(old), LOOK_SECONDS, LOOK_SECONDS, TimeUnit.SECONDS);
                });
    }

    private static void look(MemoryPoolMXBean old) {
        var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        double busyCores = system.getProcessCpuLoad() * system.getAvailableProcessors();
        long grown = old.getUsage().getUsed() - old.getCollectionUsage().getUsed();
        if (busyCores < IDLE_CORES && grown > WORTH_A_PAUSE) {
            System.gc();
        }
    }
}
