package steward.trials.bench;

import com.google.common.math.Quantiles;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** The durations, in nanoseconds, of a batch of like things, and how long the batch took. */
record Timings(List<Long> nanos, long batchNanos) {
    /** Each client starts the next as soon as its last has ended, until both the time and the count are reached. */
    static Timings closedLoop(int clients, Duration atLeast, int count, Runnable one) {
        var times = new ConcurrentLinkedQueue<Long>();
        var begun = new AtomicInteger();
        long start = System.nanoTime();
        Runnable client = () -> {
            while (begun.getAndIncrement() < count || System.nanoTime() - start < atLeast.toNanos()) {
                long began = System.nanoTime();
                one.run();
                times.add(System.nanoTime() - began);
            }
        };
        Stream.generate(() -> CompletableFuture.runAsync(client, Thread::startVirtualThread))
                .limit(clients)
                .toList()
                .forEach(CompletableFuture::join);
        return new Timings(List.copyOf(times), System.nanoTime() - start);
    }

    double millis(int percentile) {
        return Quantiles.percentiles().index(percentile).compute(nanos) / 1e6;
    }

    double perSecond() {
        return nanos.size() * 1e9 / batchNanos;
    }
}
