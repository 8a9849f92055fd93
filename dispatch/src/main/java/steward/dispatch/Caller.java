package steward.dispatch;

import steward.domain.PersonId;
import steward.domain.Role;
import steward.domain.WorkspaceId;
import steward.domain.run.RunScope;
import steward.domain.run.StepKey;

/** Who is calling an operation. It comes from a token, a pairing or a run, never from the input. */
public sealed interface Caller {
    WorkspaceId workspace();

    Role role();

    /** @param via the door that the call came through, such as {@code api} or {@code telegram} */
    record Person(WorkspaceId workspace, PersonId id, Role role, String via) implements Caller {}

    /** An agent's run, at one tool call of its journal. */
    record Agent(RunScope run, StepKey step) implements Caller {
        @Override
        public WorkspaceId workspace() {
            return run.workspaceId();
        }

        @Override
        public Role role() {
            return run.role();
        }
    }
}
