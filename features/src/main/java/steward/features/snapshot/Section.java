package steward.features.snapshot;

import java.time.LocalDate;
import java.util.List;

/** A part of the business snapshot. A bean of this type joins it, in the place that its {@code @Order} gives. */
public interface Section {
    String title();

    /**
     * Short lines, computed from the records of the workspace in scope, most important first. Return none where there are
     * no records to compute from: the snapshot then says "no data", which a zero would not mean.
     */
    List<String> lines(LocalDate today);
}
