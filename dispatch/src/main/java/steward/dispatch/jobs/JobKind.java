package steward.dispatch.jobs;

/** A kind of background job, declared once as a constant. Its name and its payload's fields are stored formats. */
public record JobKind<P extends Record>(String name, Class<P> payload, Priority priority) {
    public JobKind<P> at(Priority other) {
        return new JobKind<>(name, payload, other);
    }
}
