package steward.trials.bench;

import io.temporal.activity.ActivityInterface;
import io.temporal.activity.ActivityOptions;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowOptions;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import io.temporal.worker.Worker;
import io.temporal.worker.WorkerFactory;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import java.time.Duration;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import steward.app.stack.Part;

/** Temporal's own cost for one workflow with one activity that does nothing: the floor under every run. */
public final class EmptyWorkflows {
    private static final String QUEUE = "empty";

    @WorkflowInterface
    public interface Empty {
        @WorkflowMethod
        void run();
    }

    @ActivityInterface
    public interface Nothing {
        void nothing();
    }

    public static final class EmptyImplementation implements Empty {
        @Override
        public void run() {
            Workflow.newActivityStub(
                            Nothing.class,
                            ActivityOptions.newBuilder()
                                    .setStartToCloseTimeout(Duration.ofMinutes(1))
                                    .build())
                    .nothing();
        }
    }

    private EmptyWorkflows() {}

    static void measure(Rig rig, Duration each) {
        LoggingSystem.get(EmptyWorkflows.class.getClassLoader()).setLogLevel("io.temporal", LogLevel.OFF);
        var stubs = WorkflowServiceStubs.newServiceStubs(WorkflowServiceStubsOptions.newBuilder()
                .setTarget(rig.cluster.address(Part.TEMPORAL))
                .build());
        var client = WorkflowClient.newInstance(stubs);
        var factory = WorkerFactory.newInstance(client);
        Worker worker = factory.newWorker(QUEUE);
        worker.registerWorkflowImplementationTypes(EmptyImplementation.class);
        worker.registerActivitiesImplementations((Nothing) () -> {});
        factory.start();
        Runnable one = () -> client.newWorkflowStub(
                        Empty.class,
                        WorkflowOptions.newBuilder()
                                .setTaskQueue(QUEUE)
                                .setDisableEagerExecution(false)
                                .build())
                .run();
        Timings.closedLoop(4, each, 1, one);
        rig.report(
                "Empty workflow, p50 ms", Timings.closedLoop(1, each, 20, one).millis(50));
        rig.report(
                "Empty workflows a second, " + Speed.CLIENTS + " clients",
                Timings.closedLoop(Speed.CLIENTS, each, 1, one).perSecond());
        factory.shutdownNow();
        stubs.shutdownNow();
    }
}
