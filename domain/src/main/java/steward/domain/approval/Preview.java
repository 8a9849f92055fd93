package steward.domain.approval;

import java.util.List;

/** An outside action as it will happen, whole, for a person to decide on. */
public record Preview(String title, List<Field> fields) {
    public record Field(String label, String value) {}
}
