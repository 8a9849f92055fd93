package steward.dispatch.settings;

import java.util.List;

/** Finds the settings of an outside service for the workspace in scope. */
public interface Connections {
    /**
     * The deployment's values if it sets any of these names, otherwise the workspace's. The two are never mixed, so a
     * deployment's key cannot travel to an address that a workspace chose.
     */
    Connection resolve(List<String> names);

    /** @param trusted whether the operator chose these values; if not, their addresses fall under the address rule */
    record Connection(Settings settings, boolean trusted) {}
}
