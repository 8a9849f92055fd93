package steward.dispatch.people;

import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;
import steward.dispatch.db.Database;
import steward.domain.PersonId;
import steward.domain.Refusal;
import steward.domain.people.Person;
import steward.domain.people.Workspace;

/** The workspace in scope and its people. */
@Component
public final class Directory {
    public static final String WORKSPACES = "select workspace_id as id, * from workspaces";

    private final Database db;

    public Directory(Database db) {
        this.db = db;
    }

    public Workspace workspace() {
        return db.one(Workspace.class, WORKSPACES);
    }

    public Optional<Person> person(PersonId id) {
        return db.find(Person.class, "select * from people where id = ? and removed_at is null", id);
    }

    public Person get(PersonId id) {
        return person(id).orElseThrow(() -> Refusal.notFound("person", id));
    }

    /** The owner of longest standing. There always is one. */
    public Person firstOwner() {
        return db.one(
                Person.class, "select * from people where role = 'owner' and removed_at is null order by id limit 1");
    }

    public List<Person> people() {
        return db.list(Person.class, "select * from people where removed_at is null order by id");
    }
}
