package steward.app.guards;

import steward.dispatch.Caller;
import steward.dispatch.catalog.Capability;
import steward.activities.Heartbeats;
import java.time.Instant;
import steward.dispatch.Json;
import steward.workflows.MissionWorkflowImpl;
import java.nio.file.Path;
import steward.api.Problems;

import jakarta.servlet.ServletRequest;

/** Code that the guards must catch. */
final class Offenders {
    record UsesTheApi(Problems problems) {}

    record UsesAnActivity(Heartbeats heartbeats) {}

    record NamesAnImplementation(MissionWorkflowImpl workflow) {}

    record UsesAServlet(ServletRequest request) {}

    record ReadsAFile(Path file) {}

    record StartsAThread(Thread thread) {}

    record RunsAHandler(Capability capability) {
        Object run(Caller caller) {
            return capability.handler().handle(Json.object(), caller);
        }
    }

    record ReadsTheClock() {
        Instant read() {
            return Instant.now();
        }
    }

    record KeepsAStatic() {
        static int count;
    }

    private Offenders() {}
}
