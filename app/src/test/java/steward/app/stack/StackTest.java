package steward.app.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.temporal.api.workflowservice.v1.DescribeNamespaceRequest;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowClientOptions;
import io.temporal.client.WorkflowOptions;
import io.temporal.common.SearchAttributeKey;
import io.temporal.common.SearchAttributes;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import steward.dispatch.settings.Settings;
import steward.workflows.Naming;

class StackTest {
    private static final TestStack stack = TestStack.start();

    @AfterAll
    static void stop() {
        stack.close();
    }

    @Test
    void whatWasCommittedSurvivesKillingEveryPart() {
        var settings = stack.freshSettings();
        sql(settings, "create extension vector; create table kept as select '[1,2]'::vector as v");
        var workflow = temporal(
                settings,
                client -> client.newUntypedWorkflowStub("Waiting", searchable()).start());

        stack.kill(Part.POSTGRES);
        stack.kill(Part.TEMPORAL);
        stack.kill(Part.VALKEY);
        stack.ensureRunning();

        assertThat(sql(settings, "select v from kept")).isEqualTo("[1,2]");
        var history = temporal(settings, client -> client.fetchHistory(workflow.getWorkflowId()));
        assertThat(history.getEvents()).isNotEmpty();
        assertThat(stack.daemon(Part.VALKEY).pid()).isPresent();
    }

    @Test
    void aBackendThatOutlivesItsServerDoesNotBlockTheNext() {
        var busy = CompletableFuture.runAsync(() -> sql(stack.settings(), "do $$ begin loop end loop; end $$"));
        await().until(() -> sql(stack.settings(), "select count(*) from pg_stat_activity where query like 'do %'")
                .equals("1"));

        stack.kill(Part.POSTGRES);
        stack.ensureRunning();

        assertThat(sql(stack.settings(), "select 1")).isEqualTo("1");
        await().until(busy::isCompletedExceptionally);
    }

    @Test
    void aStrangerWithAReusedPidIsNeitherTrustedNorKilled() throws Exception {
        var stranger = new ProcessBuilder("sleep", "600").start();
        try {
            stack.kill(Part.POSTGRES);
            Files.writeString(stack.home().resolve("run/postgres.pid"), stranger.pid() + "\n");
            Files.writeString(stack.home().resolve("data/postgres/postmaster.pid"), stranger.pid() + "\n");

            stack.ensureRunning();

            assertThat(sql(stack.settings(), "select 1")).isEqualTo("1");
            assertThat(stranger.isAlive()).isTrue();
        } finally {
            stranger.destroy();
        }
    }

    @Test
    void startingAgainLeavesRunningPartsAlone() {
        var before = stack.daemon(Part.TEMPORAL).pid();
        stack.ensureRunning();
        assertThat(stack.daemon(Part.TEMPORAL).pid()).isPresent().isEqualTo(before);
    }

    @Test
    void closedWorkflowsAreKeptForThirtyDays() {
        var request =
                DescribeNamespaceRequest.newBuilder().setNamespace("default").build();
        var namespace = temporal(
                stack.settings(),
                client -> client.getWorkflowServiceStubs().blockingStub().describeNamespace(request));
        assertThat(namespace.getConfig().getWorkflowExecutionRetentionTtl().getSeconds())
                .isEqualTo(Duration.ofDays(30).toSeconds());
    }

    @Test
    void passwordsAreNeededAndStayPrivate() throws Exception {
        var home = new Home(stack.home());
        var guessed =
                stack.settings().require(Postgres.SETTING, "").replace(Secret.POSTGRES_PASSWORD.value(home), "guess");
        assertThatThrownBy(() -> sql(new Settings(Map.of(Postgres.SETTING, guessed)), "select 1"))
                .hasMessageContaining("password authentication failed");
        for (var part : new Part[] {Part.POSTGRES, Part.VALKEY}) {
            assertThat(Host.commandLine(stack.daemon(part).pid().orElseThrow()))
                    .doesNotContain(Secret.valueOf(part.name() + "_PASSWORD").value(home));
            assertThat(stack.daemon(part).log())
                    .content()
                    .doesNotContain(Secret.valueOf(part.name() + "_PASSWORD").value(home));
        }
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(stack.home())))
                .isEqualTo("rwx------");
    }

    @Test
    void aBusyPortIsNamedAndNothingIsCreated(@TempDir Path folder) throws Exception {
        var ports = Ports.free();
        var home = folder.resolve("home");
        var settings = new Settings(Map.of("STEWARD_HOME", home.toString(), "STEWARD_PORT", "" + ports.app()));
        try (var _ = new ServerSocket(ports.valkey(), 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(new Stack(settings, _ -> {})::ensureRunning)
                    .hasMessageContainingAll("Port " + ports.valkey(), "STEWARD_PORT");
        }
        assertThat(home).doesNotExist();
    }

    private static WorkflowOptions searchable() {
        var attributes = SearchAttributes.newBuilder();
        Naming.searchAttributeNames().forEach(name -> attributes.set(SearchAttributeKey.forKeyword(name), "x"));
        return WorkflowOptions.newBuilder()
                .setTaskQueue("nobody")
                .setTypedSearchAttributes(attributes.build())
                .build();
    }

    private static <T> T temporal(Settings settings, Function<WorkflowClient, T> work) {
        var stubs = WorkflowServiceStubs.newServiceStubs(WorkflowServiceStubsOptions.newBuilder()
                .setTarget(settings.require(Temporal.SETTING, ""))
                .build());
        try {
            var namespace = settings.find(Temporal.NAMESPACE_SETTING).orElse("default");
            return work.apply(WorkflowClient.newInstance(
                    stubs,
                    WorkflowClientOptions.newBuilder().setNamespace(namespace).build()));
        } finally {
            stubs.shutdownNow();
        }
    }

    /** The first value of the result, if there is one. */
    private static String sql(Settings settings, String sql) {
        var url = URI.create(settings.require(Postgres.SETTING, ""));
        var login = url.getUserInfo().split(":", 2);
        var jdbc = "jdbc:postgresql://" + url.getHost() + ":" + url.getPort() + url.getPath();
        try (var connection = DriverManager.getConnection(jdbc, login[0], login[1]);
                var statement = connection.createStatement()) {
            return statement.execute(sql) && statement.getResultSet().next()
                    ? statement.getResultSet().getString(1)
                    : "";
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
