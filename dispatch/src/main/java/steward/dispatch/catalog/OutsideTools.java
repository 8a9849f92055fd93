package steward.dispatch.catalog;

import java.util.List;
import java.util.Optional;

/** A source of tools that the workspace in scope has connected. Both methods are on the hot path of a run. */
public interface OutsideTools {
    List<Capability> all();

    Optional<Capability> find(String name);
}
