package steward.dispatch.catalog;

import java.util.List;

/** A bean that derives operations which no method spells out. It is asked once, while the catalog is being built. */
public interface OperationSource {
    List<Capability> operations();
}
