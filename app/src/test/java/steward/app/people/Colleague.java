package steward.app.people;

import java.util.Map;
import steward.app.Api;

/** A person with a token of their own. */
public record Colleague(String id, Api api) {
    public static Colleague add(Api owner, String role, String... approverRoles) {
        String id = Api.id(
                owner.post("/people", Map.of("name", "A " + role, "role", role, "approver_roles", approverRoles)));
        return new Colleague(
                id,
                owner.as(owner.post("/tokens", Map.of("name", "laptop", "person_id", id))
                        .path("token")
                        .asString()));
    }

    public static Colleague guestOf(Api owner) {
        owner.send("PATCH", "/workspace", Map.of("guests_allowed", true)).ok();
        return add(owner, "guest");
    }
}
