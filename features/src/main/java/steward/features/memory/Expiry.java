package steward.features.memory;

import java.util.UUID;
import org.springframework.stereotype.Component;
import steward.dispatch.jobs.JobHandler;
import steward.dispatch.jobs.JobKind;
import steward.dispatch.jobs.JobTry;
import steward.dispatch.jobs.Priority;

/** Takes an expired memory out of search, where it would crowd out live ones. Reads check the time for themselves. */
@Component
final class Expiry implements JobHandler<Expiry.Of> {
    static final JobKind<Of> KIND = new JobKind<>("expire_memory", Of.class, Priority.LOW);

    record Of(UUID memory) {}

    private final Memories memories;

    Expiry(Memories memories) {
        this.memories = memories;
    }

    @Override
    public JobKind<Of> kind() {
        return KIND;
    }

    @Override
    public void run(Of expiry, JobTry job) {
        memories.refresh(expiry.memory());
    }
}
