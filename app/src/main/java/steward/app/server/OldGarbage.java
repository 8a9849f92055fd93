package steward.app.server;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.time.Duration;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;

/**
 * Collects the old generation as it grows, and sooner while the server has little to do. Left alone, the serial
 * collector would let it reach a quarter of the machine's memory first.
 */
public final class OldGarbage {
    private static final Duration LOOK = Duration.ofSeconds(5);
    private static final Duration IDLE_CPU = LOOK.dividedBy(10);
    private static final long GROWTH_WHEN_IDLE = 32L << 20;
    private static final long GROWTH_WHEN_BUSY = 256L << 20;

    private final MemoryPoolMXBean old;
    private Duration cpuAtLastLook = Duration.ZERO;

    private OldGarbage(MemoryPoolMXBean old) {
        this.old = old;
    }

    /** Does nothing under another collector. */
    public static void keepCollecting() {
        ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().equals("Tenured Gen"))
                .map(OldGarbage::new)
                .forEach(collector -> {
                    var _ = ForkJoinPool.commonPool()
                            .scheduleWithFixedDelay(collector::look, 0, LOOK.toSeconds(), TimeUnit.SECONDS);
                });
    }

    private void look() {
        Duration cpu = ProcessHandle.current().info().totalCpuDuration().orElseThrow();
        boolean idle = cpu.minus(cpuAtLastLook).compareTo(IDLE_CPU) < 0;
        cpuAtLastLook = cpu;
        long grown = old.getUsage().getUsed() - old.getCollectionUsage().getUsed();
        if (grown > (idle ? GROWTH_WHEN_IDLE : GROWTH_WHEN_BUSY)) {
            System.gc();
        }
    }
}
