package steward.features.runs;

import steward.dispatch.Caller;
import steward.dispatch.runs.Run;
import steward.domain.Refusal;
import steward.domain.run.Origin;
import steward.features.people.Guests;

/** A guest sees only their own runs, and a chat's runs are seen only by its person. */
final class Privacy {
    static final String SEEN_BY =
            "(person_id = ? or coalesce(origin_kind, '') not in ('" + String.join("', '", Origin.PRIVATE) + "'))";

    private Privacy() {}

    static Run seenBy(Caller.Person person, Run run) {
        boolean anothersChat = run.originKind() != null
                && Origin.PRIVATE.contains(run.originKind())
                && !run.personId().equals(person.id());
        if (anothersChat || !Guests.maySee(person, run.personId())) {
            throw Refusal.notFound("run", run.id());
        }
        return run;
    }
}
