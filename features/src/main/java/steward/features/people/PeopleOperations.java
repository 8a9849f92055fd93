package steward.features.people;

import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Caller;
import steward.dispatch.Ids;
import steward.dispatch.catalog.NoInput;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.dispatch.db.Database;
import steward.dispatch.db.Listing;
import steward.dispatch.db.Page;
import steward.dispatch.people.Directory;
import steward.domain.Describe;
import steward.domain.Effect;
import steward.domain.PersonId;
import steward.domain.Refusal;
import steward.domain.Role;
import steward.domain.people.Person;
import steward.features.workspaces.Tokens;

@Operations
final class PeopleOperations {
    private static final int LONGEST_PREFERENCES = 4000;
    private static final String PREFERENCES = "Put in the prompt of every run that works for them.";
    private static final String APPROVER_ROLES =
            "The operations and agents whose cards a member is sent and may decide.";

    record New(
            @NotBlank @Size(max = 200) String name,
            @Describe("member by default.") @Nullable Role role,
            @Size(max = 200) @Nullable String team,

            @Describe(PREFERENCES) @Size(max = LONGEST_PREFERENCES) @Nullable
            String preferences,

            @Describe(APPROVER_ROLES) @Size(max = 100) @Nullable
            List<String> approverRoles) {}

    record Change(
            PersonId id,
            @NotBlank @Size(max = 200) @Nullable String name,
            @Nullable Role role,
            @Size(max = 200) @Nullable String team,

            @Describe(PREFERENCES) @Size(max = LONGEST_PREFERENCES) @Nullable
            String preferences,

            @Describe(APPROVER_ROLES) @Size(max = 100) @Nullable
            List<String> approverRoles) {}

    record Preferences(
            @Describe(PREFERENCES) @Size(max = LONGEST_PREFERENCES)
            String preferences) {}

    record One(PersonId id) {}

    private final Database db;
    private final Directory directory;
    private final ApproverRoles approverRoles;
    private final Tokens tokens;
    private final Clock clock;

    PeopleOperations(Database db, Directory directory, ApproverRoles approverRoles, Tokens tokens, Clock clock) {
        this.db = db;
        this.directory = directory;
        this.approverRoles = approverRoles;
        this.tokens = tokens;
        this.clock = clock;
    }

    @Operation(
            name = "add_person",
            effect = Effect.OWNER,
            role = Role.OWNER,
            route = "POST /people",
            description = "Add a person. They get in with a token from create_token.")
    Person add(New wanted) {
        var id = new PersonId(Ids.next());
        db.update(
                "insert into people (id, name, role, created_at) values (?, ?, ?, ?)",
                id,
                wanted.name(),
                Objects.requireNonNullElse(wanted.role(), Role.MEMBER),
                clock.instant());
        return change(new Change(id, null, null, wanted.team(), wanted.preferences(), wanted.approverRoles()));
    }

    @Operation(
            name = "list_people",
            effect = Effect.READ,
            role = Role.OWNER,
            route = "GET /people",
            description = "List the workspace's people, newest first.")
    Page<Person> list(Listing.All all, Caller.Person owner) {
        return new Listing("select * from people").where("removed_at is null").page(db, Person.class, all, Person::id);
    }

    @Operation(
            name = "update_person",
            effect = Effect.OWNER,
            role = Role.OWNER,
            route = "PATCH /people/{id}",
            description =
                    "Change a person. What is left out stays as it is, and an empty team or preference clears it.")
    Person change(Change change) {
        if (change.role() != null && change.role() != Role.OWNER) {
            requireAnotherOwnerThan(change.id());
        }
        db.update(
                """
                update people set name = coalesce(?, name), role = coalesce(?, role), team = nullif(coalesce(?, team), ''),
                    preferences = nullif(coalesce(?, preferences), ''), approver_roles = coalesce(?, approver_roles)
                where id = ?""",
                change.name(),
                change.role(),
                change.team(),
                change.preferences(),
                change.approverRoles() == null ? null : approverRoles.checked(change.approverRoles()),
                change.id());
        return directory.get(change.id());
    }

    @Operation(
            name = "remove_person",
            effect = Effect.OWNER,
            role = Role.OWNER,
            route = "DELETE /people/{id}",
            description = "Shut a person out, on every token and chat. What they did stays on record.")
    Person remove(One one) {
        Person person = directory.get(one.id());
        requireAnotherOwnerThan(person.id());
        db.update("update people set removed_at = ? where id = ?", clock.instant(), person.id());
        tokens.revokeAllOf(person.id());
        return person;
    }

    @Operation(
            name = "get_me",
            effect = Effect.READ,
            role = Role.GUEST,
            route = "GET /me",
            description = "Read your own name, role and preferences.")
    Person me(NoInput none, Caller.Person caller) {
        return directory.get(caller.id());
    }

    @Operation(
            name = "set_my_preferences",
            effect = Effect.WRITE,
            role = Role.GUEST,
            route = "PATCH /me",
            description = "Tell the agents that work for you how you like things done.")
    Person prefer(Preferences wanted, Caller.Person caller) {
        return change(new Change(caller.id(), null, null, null, wanted.preferences(), null));
    }

    /** The lock keeps two owners from each removing the other. */
    private void requireAnotherOwnerThan(PersonId leaving) {
        db.one(String.class, "select name from workspaces for no key update");
        if (!db.exists("select from people where role = 'owner' and removed_at is null and id <> ?", leaving)) {
            throw Refusal.conflict("This is the workspace's last owner. Make someone else an owner first.");
        }
    }
}
