package steward.dispatch.settings;

import java.util.List;
import java.util.function.Consumer;

/** A source of outside services that a workspace may connect with its own keys. */
public interface Connectable {
    /**
     * @param names its settings. Those ending in {@code _URL} or {@code _FROM} are partly shown; the rest are keys.
     * @param check throws {@link BadSetting} unless the settings are complete and well formed. It connects to nothing.
     */
    record Service(String id, List<String> names, Consumer<Settings> check) {}

    List<Service> services();
}
