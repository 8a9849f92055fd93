package steward.domain.work;

import org.jspecify.annotations.Nullable;

/** A workflow's answer to the {@code status} query. {@code nextWakeUp} is an ISO instant. */
public record WorkStatus(
        String phase, @Nullable String waitingOn, @Nullable String nextWakeUp) {}
