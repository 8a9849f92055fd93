package steward.app.guards;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.temporal.api.common.v1.Payload;
import io.temporal.common.WorkflowExecutionHistory;
import io.temporal.common.converter.DefaultDataConverter;
import io.temporal.common.metadata.POJOWorkflowImplMetadata;
import io.temporal.testing.TestWorkflowEnvironment;
import io.temporal.testing.WorkflowReplayer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import steward.domain.WorkspaceId;
import steward.domain.mission.Ending;
import steward.domain.mission.MissionStep;
import steward.domain.work.Wait;
import steward.domain.work.Work;
import steward.worker.WorkerSetup;
import steward.workflows.ApprovalActivities.Standing;
import steward.workflows.MissionActivities;
import steward.workflows.Naming;
import steward.workflows.RunActivities;

/** Workflows that are running today must replay, and their payloads decode, on every later version. */
class ReplayTest {
    static List<Path> histories() throws IOException {
        try (var files = Files.list(Histories.FOLDER)) {
            return files.sorted().toList();
        }
    }

    private static WorkflowExecutionHistory read(Path file) throws IOException {
        return WorkflowExecutionHistory.fromJson(Files.readString(file));
    }

    @ParameterizedTest
    @MethodSource("histories")
    void aRecordedHistoryReplays(Path file) throws Exception {
        try (var temporal = TestWorkflowEnvironment.newInstance()) {
            var worker = temporal.newWorker(Naming.TASK_QUEUE);
            worker.registerWorkflowImplementationTypes(WorkerSetup.WORKFLOWS.toArray(Class<?>[]::new));
            WorkflowReplayer.replayWorkflowExecution(read(file), worker);
        }
    }

    @Test
    void everyWorkflowHasAHistory() throws IOException {
        var recorded = new HashSet<String>();
        for (Path file : histories()) {
            recorded.add(read(file)
                    .getEvents()
                    .getFirst()
                    .getWorkflowExecutionStartedEventAttributes()
                    .getWorkflowType()
                    .getName());
        }

        assertThat(WorkerSetup.WORKFLOWS)
                .map(type -> POJOWorkflowImplMetadata.newInstance(type)
                        .getWorkflowMethods()
                        .getFirst()
                        .getName())
                .isSubsetOf(recorded);
    }

    @Test
    void everyCaseOfAStoredPayloadDecodes() {
        Instant at = Instant.ofEpochSecond(1_900_000_000);
        var wait = new Wait("a receipt", at);
        String waitJson = "{\"on\":\"a receipt\",\"until\":1900000000.000000000}";
        var id = UUID.fromString("00000000-0000-7000-8000-000000000001");
        String workJson =
                "{\"kind\":\"RUN\",\"workspaceId\":\"%1$s\",\"id\":\"%1$s\",\"label\":\"sdr\",\"agent\":\"sdr\",\"missionId\":null}"
                        .formatted(id);
        var work = new Work(Work.Kind.RUN, new WorkspaceId(id), id, "sdr", "sdr", null);

        assertDecodes(
                Standing.class,
                Map.of(
                        "{\"kind\":\"undecided\",\"expiresAt\":1900000000.000000000}",
                        new Standing.Undecided(at),
                        "{\"kind\":\"held\",\"waiting\":" + waitJson + "}",
                        new Standing.Held(wait),
                        "{\"kind\":\"settled\",\"outcome\":\"done\"}",
                        new Standing.Settled("done")));
        assertDecodes(
                MissionStep.class,
                Map.of(
                        "{\"kind\":\"open_cycle\",\"cycle\":2}",
                        new MissionStep.OpenCycle(2),
                        "{\"kind\":\"report_cycle\",\"cycle\":2}",
                        new MissionStep.ReportCycle(2),
                        "{\"kind\":\"rest\",\"phase\":\"paused\",\"waiting\":" + waitJson + "}",
                        new MissionStep.Rest("paused", wait),
                        "{\"kind\":\"end\",\"ending\":\"GOAL_MET\"}",
                        new MissionStep.End(Ending.GOAL_MET)));
        assertDecodes(
                RunActivities.Progress.class,
                Map.of(
                        "{\"ended\":false,\"children\":[" + workJson + "],\"waiting\":" + waitJson + "}",
                        new RunActivities.Progress(false, List.of(work), wait)));
        assertDecodes(
                MissionActivities.Order.class,
                Map.of(
                        "{\"id\":\"" + id + "\",\"verb\":\"STEER\",\"text\":\"Hurry\"}",
                        new MissionActivities.Order(id, MissionActivities.Order.Verb.STEER, "Hurry")));
    }

    private static <T> void assertDecodes(Class<T> type, Map<String, T> stored) {
        stored.forEach((json, value) -> {
            var payload = Payload.newBuilder()
                    .putMetadata("encoding", ByteString.copyFromUtf8("json/plain"))
                    .setData(ByteString.copyFromUtf8(json))
                    .build();
            assertThat(DefaultDataConverter.STANDARD_INSTANCE.fromPayload(payload, type, type))
                    .isEqualTo(value);
        });
        assertThat(stored).hasSize(type.isSealed() ? type.getPermittedSubclasses().length : 1);
    }
}
