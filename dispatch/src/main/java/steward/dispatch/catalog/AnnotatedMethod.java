package steward.dispatch.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;
import steward.dispatch.Caller;
import steward.dispatch.Json;
import steward.domain.Effect;
import steward.domain.Refusal;
import steward.domain.Texts;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.node.ObjectNode;

/** Turns an {@link Operation} method into a catalog entry. */
record AnnotatedMethod(Method method, Supplier<Object> owner) implements Capability.Handler {
    Capability capability() {
        Operation operation = requireNonNull(method.getAnnotation(Operation.class));
        boolean external = operation.effect() == Effect.EXTERNAL;
        if (external != (method.getReturnType() == Action.class)) {
            throw new IllegalStateException(
                    operation.name() + " must return an Action if, and only if, it is external");
        }
        ReflectionUtils.makeAccessible(method);
        String followWith = external ? Capability.FOLLOW_ACTION : operation.followWith();
        return new Capability(
                operation.name(),
                operation.description(),
                operation.effect(),
                operation.role(),
                audience(),
                route(operation),
                operation.effect() != Effect.READ || operation.transactional(),
                followWith.isEmpty() ? null : followWith,
                new InputSchema(() -> Schemas.ofInput(method.getParameterTypes()[0])),
                Suppliers.memoize(() -> Schemas.ofResult(resultType())),
                this);
    }

    @Override
    public Object handle(ObjectNode input, Caller caller) {
        Object bound = bind(input);
        Object[] arguments = method.getParameterCount() == 1 ? new Object[] {bound} : new Object[] {bound, caller};
        return requireNonNull(ReflectionUtils.invokeMethod(method, owner.get(), arguments));
    }

    private Object bind(ObjectNode input) {
        try {
            return Json.convert(input, method.getParameterTypes()[0]);
        } catch (JacksonException failure) {
            if (Throwables.getRootCause(failure) instanceof Refusal refusal) {
                throw refusal;
            }
            String field = failure.getPath().stream()
                    .map(step ->
                            step.getPropertyName() == null ? String.valueOf(step.getIndex()) : step.getPropertyName())
                    .collect(joining("."));
            Class<?> wanted = failure instanceof MismatchedInputException mismatch ? mismatch.getTargetType() : null;
            if (field.equals("id") && wanted == UUID.class) {
                throw Refusal.notFound("record", Texts.shorten(input.path("id").asString(), 80));
            }
            throw Refusal.invalid(field, "must be " + expected(wanted) + ".");
        }
    }

    private static String expected(@Nullable Class<?> type) {
        return switch (type == null ? "" : type.getSimpleName()) {
            case "UUID" -> "an id that Steward gave out";
            case "Duration" -> "an ISO 8601 duration in days or less, such as P1D or PT6H";
            case "ZoneId" -> "a time zone such as Europe/Berlin";
            case "Instant" -> "a time with its offset, such as 2030-01-31T09:00:00Z";
            case "LocalDate" -> "a date such as 2030-01-31";
            case "LocalTime" -> "a time of day such as 22:00";
            default -> "a value in the range of its type";
        };
    }

    private Capability.Audience audience() {
        Class<?> caller = method.getParameterCount() == 1 ? Caller.class : method.getParameterTypes()[1];
        if (caller == Caller.class) {
            return Capability.Audience.BOTH;
        }
        return caller == Caller.Person.class ? Capability.Audience.PEOPLE : Capability.Audience.AGENTS;
    }

    private static Capability.Route route(Operation operation) {
        if (operation.route().isEmpty()) {
            return Capability.Route.byName(operation.name());
        }
        List<String> parts = Splitter.on(' ').splitToList(operation.route());
        return new Capability.Route(parts.get(0), parts.get(1));
    }

    private Type resultType() {
        boolean wrapped = method.getReturnType() == Action.class || method.getReturnType() == Awaited.class;
        return wrapped
                ? ((ParameterizedType) method.getGenericReturnType()).getActualTypeArguments()[0]
                : method.getGenericReturnType();
    }
}
