package steward.dispatch.models;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The port to providers' embedding models. Calls are made with a workspace in scope, and outside any transaction. */
public interface Embeddings {
    /** The provider's model that the operator chose, if any. */
    Optional<String> chosen();

    /**
     * One vector for each text, in order, paid for from the day's budget.
     *
     * @throws Refusal with the cause and the mend, if the model cannot be used now or the budget is spent
     */
    List<float[]> embed(String model, List<String> texts, Duration patience) throws InterruptedException;
}
