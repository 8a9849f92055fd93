package steward.dispatch.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.UUID;
import steward.domain.Texts;
import steward.domain.WorkspaceId;
import steward.domain.work.Work;

/** One workspace's jobs of one priority. One workflow works them off, so a thousand jobs cost Temporal no more than one. */
record Lane(WorkspaceId workspaceId, Priority priority) {
    static Lane of(Work work) {
        return new Lane(work.workspaceId(), Priority.valueOf(work.label().toUpperCase(Locale.ROOT)));
    }

    UUID id() {
        return UUID.nameUUIDFromBytes((workspaceId + "/" + priority).getBytes(UTF_8));
    }

    Work work() {
        return new Work(Work.Kind.JOBS, workspaceId, id(), Texts.word(priority), null, null);
    }
}
