package steward.dispatch.models;

import steward.domain.model.ModelInfo;
import steward.domain.model.Usage;

/** Clears paid requests with the budget. Each {@link #reserve} is followed by exactly one of the other three calls. */
public interface Meter {
    /** Reserves the prompt and an output cap, waiting if need be, and returns the cap that the request must send. */
    int reserve(ModelInfo model) throws InterruptedException;

    /** The provider reported what the request used. */
    void settle(Usage usage);

    /** The provider refused the request, or never got it, so it cost nothing. */
    void release();

    /** The request was cut off or reported no usage, so all that was reserved counts as spent. */
    void chargeInFull();
}
