package steward.features.records;

import com.google.common.base.CaseFormat;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;

/** A component of a kind's record, under the name that it has in JSON and in SQL. For a list, the value type is that of its items. */
record Field(
        String name,
        boolean many,
        Class<?> valueType,
        Set<Is.Trait> traits,
        @Nullable Link link) {
    static Field of(RecordComponent component) {
        Is is = component.getAnnotation(Is.class);
        boolean many = component.getType() == List.class;
        return new Field(
                CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, component.getName()),
                many,
                many
                        ? ResolvableType.forType(component.getGenericType())
                                .getGeneric()
                                .toClass()
                        : component.getType(),
                is == null ? Set.of() : Set.of(is.value()),
                component.getAnnotation(Link.class));
    }

    boolean is(Is.Trait trait) {
        return traits.contains(trait);
    }

    String column() {
        return '"' + name + '"';
    }
}
