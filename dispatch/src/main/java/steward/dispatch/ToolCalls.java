package steward.dispatch;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import steward.dispatch.approvals.Approval;
import steward.dispatch.approvals.Approvals;
import steward.dispatch.approvals.Gate;
import steward.dispatch.catalog.Awaited;
import steward.dispatch.catalog.Capability;
import steward.dispatch.catalog.Catalog;
import steward.dispatch.db.Database;
import steward.dispatch.runs.Attempt;
import steward.dispatch.runs.Fenced;
import steward.domain.Effect;
import steward.domain.Refusal;
import steward.domain.Texts;
import steward.domain.WorkspaceId;
import steward.domain.model.Message;
import steward.domain.run.Prefix;
import steward.domain.run.Step;
import steward.domain.run.ToolNames;
import steward.domain.run.Transcript.OpenCall;
import steward.domain.work.Wait;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Takes the open calls of a model's reply through the dispatcher, and journals their results. */
@Component
public final class ToolCalls {
    private static final Logger LOG = LoggerFactory.getLogger(ToolCalls.class);

    /**
     * @param waiting set while any call has no result
     * @param mayHaveChildren whether a call could have left a run or an approval for the workflow to start
     */
    public record Round(@Nullable Wait waiting, boolean mayHaveChildren) {}

    private record Admitted(OpenCall open, Capability capability, ObjectNode input, Caller.Agent caller) {}

    private record Problem(String error) {}

    private final Catalog catalog;
    private final Dispatcher dispatcher;
    private final Approvals approvals;
    private final Database db;
    private final Clock clock;

    ToolCalls(Catalog catalog, Dispatcher dispatcher, Approvals approvals, Database db, Clock clock) {
        this.catalog = catalog;
        this.dispatcher = dispatcher;
        this.approvals = approvals;
        this.db = db;
        this.clock = clock;
    }

    /**
     * In order, except that neighbouring reads run together and a call that waits holds up none behind it.
     *
     * @param resumed whether an earlier attempt may have put these calls to people already
     */
    public Round resolve(Attempt attempt, boolean resumed) {
        var reads = new ArrayList<Admitted>();
        var waits = new ArrayList<Wait>();
        boolean transacted = false;
        for (OpenCall open : attempt.transcript().openCalls()) {
            var caller = new Caller.Agent(attempt.run().scope(), open.key());
            Instant began = clock.instant();
            try {
                Approval card = resumed ? approvals.awaitedBy(caller).orElse(null) : null;
                Admitted call = card == null ? admit(attempt.prefix(), open, caller) : null;
                if (call != null
                        && !call.capability().transactional()
                        && call.capability().effect() == Effect.READ) {
                    reads.add(call);
                    continue;
                }
                readTogether(attempt, reads);
                transacted = true;
                transact(
                                attempt,
                                open,
                                () -> call == null
                                        ? Gate.verdict(requireNonNull(card))
                                        : dispatcher.perform(call.capability(), call.input(), caller))
                        .ifPresent(waits::add);
            } catch (RuntimeException failure) {
                attempt.add(failed(open, failure, began));
            }
        }
        readTogether(attempt, reads);
        return new Round(waits.stream().reduce(Wait::and).orElse(null), transacted);
    }

    private Admitted admit(Prefix prefix, OpenCall open, Caller.Agent caller) {
        String name = open.call().name();
        JsonNode arguments = parse(open.call().arguments());
        if (name.equals(ToolNames.CALL_TOOL) && prefix.grants(name)) {
            ObjectNode wrapper = catalog.get(name).input().check(arguments);
            name = wrapper.path("name").asString();
            arguments = wrapper.withObjectProperty("arguments");
        }
        // A tool above the run's ceiling is not offered, but the refusal should still name the ceiling.
        Capability capability = catalog.find(name)
                .filter(tool -> prefix.grants(tool.name()) || !tool.usableIn(caller.run()))
                .orElse(null);
        if (capability == null) {
            throw Refusal.forbidden(
                    "You have no tool named '" + Texts.shorten(name, 80) + "'. Use one of those that you were given.");
        }
        return new Admitted(open, capability, dispatcher.admit(capability, arguments, caller), caller);
    }

    private static JsonNode parse(String arguments) {
        try {
            return arguments.isBlank() ? Json.object() : Json.MAPPER.readTree(arguments);
        } catch (JacksonException broken) {
            throw new Refusal(
                    Refusal.Kind.MALFORMED,
                    null,
                    "The arguments are not valid JSON (" + broken.getOriginalMessage()
                            + "), so the tool did not run. Call it again.");
        }
    }

    private Optional<Wait> transact(Attempt attempt, OpenCall open, Supplier<Awaited<?>> work) {
        Instant began = clock.instant();
        return attempt.transaction(() -> switch (work.get()) {
            case Awaited.NotYet<?>(var on, var until) -> Optional.of(new Wait(on, until));
            case Awaited.Ready<?>(var result) -> {
                attempt.record(step(open, requireNonNull(result), false, began));
                yield Optional.<Wait>empty();
            }
        });
    }

    /** Empties the list. A read that finishes while others are under way is committed at once, so a crash does not repeat it. */
    private void readTogether(Attempt attempt, List<Admitted> reads) {
        List<Admitted> batch = List.copyOf(reads);
        reads.clear();
        if (batch.size() <= 1) {
            batch.forEach(call -> attempt.add(read(attempt, call)));
            return;
        }
        WorkspaceId workspace = db.workspace();
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            var finished = new ExecutorCompletionService<Step>(threads);
            batch.forEach(call -> {
                var _ = finished.submit(() -> db.in(workspace, () -> read(attempt, call)));
            });
            for (int left = batch.size(); left > 0; left--) {
                attempt.add(attempt.abortably(finished::take).get());
                if (left > 1) {
                    attempt.commit();
                }
            }
        } catch (ExecutionException | InterruptedException failure) {
            Throwables.throwIfUnchecked(requireNonNullElse(failure.getCause(), failure));
            throw new IllegalStateException(failure);
        }
    }

    private Step read(Attempt attempt, Admitted call) {
        Instant began = clock.instant();
        try {
            var ready = (Awaited.Ready<?>)
                    attempt.abortably(() -> dispatcher.perform(call.capability(), call.input(), call.caller()));
            return step(call.open(), requireNonNull(ready.result()), false, began);
        } catch (RuntimeException failure) {
            return failed(call.open(), failure, began);
        }
    }

    /** A failure of the call goes back to the model. A failure of the attempt goes on up. */
    private Step failed(OpenCall open, RuntimeException failure, Instant began) {
        if (failure instanceof Refusal refusal) {
            return step(open, new Problem(refusal.getMessage()), true, began);
        }
        if (failure instanceof Fenced || Database.isOutage(failure)) {
            throw failure;
        }
        LOG.error("The tool {} failed", Texts.shorten(open.call().name(), 80), failure);
        return step(open, new Problem("The tool failed with an internal fault."), true, began);
    }

    private Step step(OpenCall open, Object result, boolean failed, Instant began) {
        Instant now = clock.instant();
        var message = new Message.Result(open.call().id(), open.call().name(), Json.write(result), failed);
        return Step.of(
                open.key(), message, now, (int) Duration.between(began, now).toMillis());
    }
}
