package steward.domain.run;

import java.util.UUID;

/**
 * What a tree of runs was started for, when that was not a person's bare request or a mission's cycle.
 *
 * @param kind the feature's own word, such as {@code chat}
 * @param id the record of that kind
 */
public record Origin(String kind, UUID id) {}
