package steward.dispatch;

import com.google.common.base.Throwables;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a background job quiet while something that it needs is down: one line when that starts, one when it ends. */
public final class Outage {
    private static final Logger LOG = LoggerFactory.getLogger(Outage.class);

    private final String job;
    private final AtomicBoolean failing = new AtomicBoolean();

    public Outage(String job) {
        this.job = job;
    }

    /** Returns whether the work succeeded. */
    public boolean tolerate(Runnable work) {
        try {
            work.run();
            if (failing.compareAndSet(true, false)) {
                LOG.info("{} works again", job);
            }
            return true;
        } catch (RuntimeException failure) {
            if (failing.compareAndSet(false, true)) {
                LOG.warn(
                        "{} is failing and will be retried: {}",
                        job,
                        Throwables.getRootCause(failure).toString());
            }
            return false;
        }
    }
}
