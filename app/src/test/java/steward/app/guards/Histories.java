package steward.app.guards;

import io.temporal.client.WorkflowClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import steward.app.Api;
import steward.dispatch.Json;

/** Recorded workflow histories. Running the tests with {@code -Drecord-histories} adds those that are missing, and never replaces one. */
public final class Histories {
    static final Path FOLDER = Path.of("src/test/resources/histories");

    private Histories() {}

    /** Of the workflow's run before its latest continue-as-new, or else of its only run, once that has closed. */
    public static void record(String name, WorkflowClient temporal, String workflowId) {
        Path file = FOLDER.resolve(name + ".json");
        if (System.getProperty("record-histories") == null || Files.exists(file)) {
            return;
        }
        var started =
                temporal.fetchHistory(workflowId).getEvents().getFirst().getWorkflowExecutionStartedEventAttributes();
        String run = started.getContinuedExecutionRunId().isEmpty() ? null : started.getContinuedExecutionRunId();
        String json = Api.eventually(
                        () -> temporal.fetchHistory(workflowId, run),
                        history -> history.getLastEvent()
                                .getEventType()
                                .name()
                                .matches("EVENT_TYPE_WORKFLOW_EXECUTION_(COMPLETED|CANCELED|CONTINUED_AS_NEW)"))
                .toJson(false);
        try {
            Files.createDirectories(FOLDER);
            Files.writeString(
                    file,
                    Json.MAPPER
                                    .readTree(json)
                                    .toString()
                                    .replaceAll("\"identity\":\"[^\"]*\"", "\"identity\":\"worker\"")
                                    .replaceAll("\"name\":\"\\d+@[^\"]*\"", "\"name\":\"sticky\"")
                            + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
