package steward.features.jobs;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Caller;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.dispatch.db.Database;
import steward.dispatch.db.Listing;
import steward.dispatch.db.Page;
import steward.dispatch.jobs.Job;
import steward.dispatch.jobs.Jobs;
import steward.domain.Describe;
import steward.domain.Effect;
import steward.domain.Role;

@Operations
final class JobOperations {
    record One(UUID id) {}

    record Filter(
            @Describe("Those that gave up are 'failed'.") Job.@Nullable Status status,
            @Nullable String kind,
            @Nullable Integer limit,
            @Nullable String cursor)
            implements Listing.Paged {}

    private final Database db;
    private final Jobs jobs;

    JobOperations(Database db, Jobs jobs) {
        this.db = db;
        this.jobs = jobs;
    }

    @Operation(
            name = "list_background_jobs",
            effect = Effect.READ,
            route = "GET /background-jobs",
            description = "List background jobs, newest first.")
    Page<Job> list(Filter filter) {
        return new Listing("select * from jobs")
                .where("status = ?", filter.status())
                .where("kind = ?", filter.kind())
                .page(db, Job.class, filter, Job::id);
    }

    @Operation(
            name = "get_background_job",
            effect = Effect.READ,
            route = "GET /background-jobs/{id}",
            description = "Read a background job, with its progress or its error.")
    Job get(One one) {
        return jobs.get(one.id());
    }

    @Operation(
            name = "retry_background_job",
            effect = Effect.WRITE,
            role = Role.OWNER,
            route = "POST /background-jobs/{id}/retry",
            description = "Try a background job that gave up again.")
    Job retry(One one, Caller.Person person) {
        return jobs.retry(one.id());
    }
}
