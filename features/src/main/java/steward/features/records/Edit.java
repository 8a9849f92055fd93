package steward.features.records;

import static java.util.Objects.requireNonNullElse;

import jakarta.validation.constraints.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Json;
import steward.dispatch.catalog.Binding;
import steward.dispatch.catalog.Schemas;
import steward.domain.Describe;
import steward.domain.Refusal;
import steward.domain.Texts;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The input of an update: the fields to set, the fields to clear, and the version that the caller saw. */
public final class Edit<F extends Record> {
    record Frame(
            @Describe("Fields to empty or reset.") @Size(max = 100) @Nullable
            List<String> clear,

            @Describe("Refuse unless this is the latest.") @Nullable
            Integer version) {}

    private final Shape<F> shape;
    private final List<String> cleared;
    private final @Nullable Integer seenVersion;
    private final ObjectNode given;

    Edit(Shape<F> shape, ObjectNode input) {
        this.shape = shape;
        Frame frame = Binding.bind(input, Json.object(), Frame.class);
        cleared = requireNonNullElse(frame.clear(), List.of());
        seenVersion = frame.version();
        given = input.deepCopy().without(List.of("id", "clear", "version"));
        if (given.isEmpty() && cleared.isEmpty()) {
            throw new Refusal(
                    Refusal.Kind.INVALID,
                    null,
                    "Nothing was given to change. Give a field a new value, or name it in 'clear' to empty it.");
        }
        cleared.forEach(this::checkClearable);
    }

    /** A field that is left out stays as it is, so none is required and none has a default. */
    public static ObjectNode schema(Class<? extends Record> kind) {
        ObjectNode schema = new KindSchemas(new Shape<>(kind)).create().without("required");
        ObjectNode fields = schema.withObjectProperty("properties");
        fields.forEach(field -> ((ObjectNode) field).remove("default"));
        fields.setAll(Schemas.ofInput(Frame.class).withObjectProperty("properties"));
        return schema;
    }

    public F applyTo(F fields, int version) {
        if (seenVersion != null && seenVersion != version) {
            throw Refusal.conflict("This %s is now at version %d, not %d. Read it again, and make your change to that."
                    .formatted(shape.noun(), version, seenVersion));
        }
        ObjectNode kept = shape.json(fields).without(cleared);
        return shape.read(kept.setAll(given));
    }

    private void checkClearable(String name) {
        List<String> required = shape.schema
                .json()
                .path("required")
                .valueStream()
                .map(JsonNode::asString)
                .toList();
        List<String> clearable = shape.fields.stream()
                .filter(field -> !field.is(Is.Trait.COMPUTED) && !required.contains(field.name()))
                .map(Field::name)
                .toList();
        if (!clearable.contains(name)) {
            throw Refusal.invalid(
                    "clear",
                    "'" + Texts.shorten(name, 80) + "' cannot be cleared. These can: " + String.join(", ", clearable)
                            + ".");
        }
        if (given.has(name)) {
            throw Refusal.invalid("clear", "'" + name + "' is also given a value. Do one or the other.");
        }
    }
}
