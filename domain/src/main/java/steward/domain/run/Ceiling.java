package steward.domain.run;

import org.jspecify.annotations.Nullable;
import steward.domain.Effect;

/** The strongest effect that a run and its descendants may have. */
public enum Ceiling {
    READ,
    WRITE,
    EXTERNAL;

    public static Effect effectOf(@Nullable Ceiling ceiling) {
        return ceiling == null ? Effect.EXTERNAL : Effect.valueOf(ceiling.name());
    }
}
