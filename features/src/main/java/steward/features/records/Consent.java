package steward.features.records;

import java.util.List;
import steward.dispatch.Caller;
import steward.domain.Effect;
import steward.domain.Refusal;
import steward.domain.Role;

/** An owner who switches a record on agrees to what it says then, and not to what somebody else makes of it. */
record Consent<F extends Record>(Shape<F> shape) {
    void checkEdit(F before, F wanted, Caller caller) {
        if (!(caller instanceof Caller.Person && caller.role() == Role.OWNER)) {
            for (String name : changed(Is.Trait.OWNERS, before, wanted)) {
                throw new Refusal(Refusal.Kind.FORBIDDEN, name, name + ": only an owner can set this. Leave it out.");
            }
        }
        for (String name : changed(Is.Trait.AGREED, before, wanted)) {
            check(before, caller, "change its " + name);
        }
    }

    void checkRestore(F record, Caller caller) {
        check(record, caller, "restore it");
    }

    private void check(F record, Caller caller, String deed) {
        // What is agreed to may later be done with all of the owner's reach, so a run with less must not write it.
        if (caller.role() == Role.OWNER
                && (!(caller instanceof Caller.Agent agent)
                        || Effect.EXTERNAL.within(agent.run().allow()))) {
            return;
        }
        for (String name : shape.names(Is.Trait.OWNERS)) {
            if (shape.json(record).path(name).asBoolean(false)) {
                throw Refusal.forbidden("An owner has set " + name + " on this " + shape.noun()
                        + ", so only an owner can " + deed + ". Suggest that to an owner.");
            }
        }
    }

    private List<String> changed(Is.Trait trait, F before, F wanted) {
        return shape.names(trait).stream()
                .filter(name ->
                        !shape.json(before).path(name).equals(shape.json(wanted).path(name)))
                .toList();
    }
}
