package steward.activities.loop;

import steward.dispatch.models.Meter;
import steward.domain.model.ModelInfo;
import steward.domain.model.Usage;

/** Tells of each request once it is cleared. Every retry and failover is cleared anew, so this is how a listener learns of them. */
record AnnouncingMeter(Meter meter, Runnable onRequest) implements Meter {
    @Override
    public int reserve(ModelInfo model) throws InterruptedException {
        int outputCap = meter.reserve(model);
        onRequest.run();
        return outputCap;
    }

    @Override
    public void settle(Usage usage) {
        meter.settle(usage);
    }

    @Override
    public void release() {
        meter.release();
    }

    @Override
    public void chargeInFull() {
        meter.chargeInFull();
    }
}
