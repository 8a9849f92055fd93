package steward.domain.people;

import java.util.List;
import org.jspecify.annotations.Nullable;
import steward.domain.PersonId;
import steward.domain.Role;

/** @param approverRoles the operations and agents whose cards this person may decide; an owner decides all */
public record Person(
        PersonId id,
        String name,
        Role role,
        @Nullable String team,
        @Nullable String preferences,
        List<String> approverRoles) {}
