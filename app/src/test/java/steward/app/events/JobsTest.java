package steward.app.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static steward.app.Api.eventually;
import static steward.app.events.Office.STEWARD;

import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import steward.app.Api;
import steward.app.guards.Histories;
import steward.dispatch.db.Database;
import steward.dispatch.jobs.Job;
import steward.dispatch.jobs.JobFailed;
import steward.dispatch.jobs.JobHandler;
import steward.dispatch.jobs.JobKind;
import steward.dispatch.jobs.JobTry;
import steward.dispatch.jobs.Jobs;
import steward.dispatch.jobs.Priority;
import steward.domain.Refusal;
import steward.domain.WorkspaceId;
import steward.domain.work.Work;
import steward.testkit.models.Answer;
import tools.jackson.databind.JsonNode;

class JobsTest {
    record Chore(String name) {}

    interface Deed {
        void run(JobTry job) throws Exception;
    }

    static final JobKind<Chore> CHORE = new JobKind<>("chore", Chore.class, Priority.NORMAL);
    static final Map<String, Deed> DEEDS = new ConcurrentHashMap<>();

    static final class Chores implements JobHandler<Chore> {
        @Override
        public JobKind<Chore> kind() {
            return CHORE;
        }

        @Override
        public void run(Chore chore, JobTry job) throws Exception {
            DEEDS.get(chore.name()).run(job);
        }
    }

    private final Office office = new Office();
    private final Api api = office.api;
    private final WorkspaceId workspace = office.id;
    private final Database db = STEWARD.bean(Database.class);
    private final Jobs jobs = STEWARD.bean(Jobs.class);
    private final Clock clock = STEWARD.bean(Clock.class);

    @Test
    void aJobRunsInItsWorkspaceAndShowsItsProgress() {
        var seen = new AtomicReference<WorkspaceId>();
        UUID job = enqueue(CHORE, null, attempt -> {
            seen.set(db.workspace());
            attempt.progress("3 of 3");
        });

        assertThat(await(job, "done").path("progress").asString()).isEqualTo("3 of 3");
        assertThat(seen).hasValue(workspace);
    }

    @Test
    void aJobOfATransactionThatRollsBackNeverExists() {
        assertThatThrownBy(() -> db.runIn(
                        workspace,
                        () -> db.atomically(() -> {
                            jobs.enqueue(CHORE, new Chore("never"));
                            throw new IllegalStateException();
                        })))
                .isInstanceOf(IllegalStateException.class);

        assertThat(api.items("/background-jobs?kind=chore")).isEmpty();
    }

    @Test
    void pausesDoubleFromFiveSecondsToFiveMinutesAndThenTheJobGivesUpUntilRetried() {
        var mended = new AtomicBoolean();
        var tried = new CopyOnWriteArrayList<Instant>();
        UUID job = enqueue(CHORE, null, _ -> {
            tried.add(clock.instant());
            if (!mended.get()) {
                throw Refusal.unavailable("The shop is shut.");
            }
        });

        for (int pause : List.of(5, 10, 20, 40, 80, 160, 300, 300, 300)) {
            int tries = eventually(
                            () -> read(job),
                            found -> found.status() == Job.Status.WAITING
                                    && found.dueAt().isAfter(clock.instant()))
                    .tries();
            assertThat(Duration.between(tried.getLast(), read(job).dueAt()).toSeconds())
                    .isBetween((long) pause, pause + 4L);
            STEWARD.skip(Duration.ofSeconds(pause));
            eventually(() -> read(job).tries() > tries);
        }

        assertThat(api.awaitItems("/background-jobs?status=failed", 1)
                        .getFirst()
                        .path("error")
                        .asString())
                .isEqualTo("The shop is shut.");
        mended.set(true);
        api.post("/background-jobs/" + job + "/retry", null);
        await(job, "done");
        api.send("POST", "/background-jobs/" + job + "/retry", null).refused(409);
        Histories.record(
                "jobs-are-retried",
                STEWARD.temporal(),
                Work.Kind.JOBS.workflowId(UUID.nameUUIDFromBytes((workspace + "/NORMAL").getBytes(UTF_8))));
    }

    @Test
    void aJobCanFailForGood() {
        UUID job = enqueue(CHORE, null, _ -> {
            throw new JobFailed("The file is empty.");
        });

        assertThat(await(job, "failed").path("tries").asInt()).isOne();
    }

    @Test
    void theMessageOfAnUnexpectedFaultIsNotShown() {
        UUID job = enqueue(CHORE, null, _ -> {
            throw new IOException("inner details");
        });

        assertThat(eventually(() -> read(job), found -> found.error() != null).error())
                .contains("IOException")
                .doesNotContain("inner details");
    }

    @Test
    void aKeyJoinsAWaitingJobButNeverOneThatHasStarted() {
        var release = new CountDownLatch(1);
        var ran = new CopyOnWriteArrayList<String>();
        UUID first = enqueue(CHORE, "page", _ -> release.await());
        await(first, "running");

        UUID second = enqueue(CHORE, "page", _ -> ran.add("older"));
        await(enqueue(CHORE, "another page", _ -> {}), "done");
        UUID third = enqueue(CHORE, "page", _ -> ran.add("newer"));
        release.countDown();

        assertThat(third).isEqualTo(second).isNotEqualTo(first);
        await(second, "done");
        assertThat(ran).containsExactly("newer");
    }

    @Test
    void aFloodOfBulkJobsHoldsUpNeitherAnUrgentJobNorARun() {
        var release = new CountDownLatch(1);
        IntStream.range(0, 200).forEach(_ -> enqueue(CHORE.at(Priority.LOW), null, _ -> release.await()));
        api.awaitItems("/background-jobs?status=running", 2);

        await(enqueue(CHORE.at(Priority.URGENT), null, _ -> {}), "done");
        assertThat(api.run(STEWARD.staff.hire(api, _ -> Answer.say("Here.")), "Hi")
                        .path("output")
                        .asString())
                .isEqualTo("Here.");

        release.countDown();
        api.awaitItems("/background-jobs?status=done&kind=chore&limit=500", 201);
    }

    @Test
    void aJobWhoseWorkerDiedIsTakenOverAndTheOldTryCommitsNothing() {
        var release = new CountDownLatch(1);
        var tries = new AtomicInteger();
        var commits = new CopyOnWriteArrayList<Integer>();
        var returned = new AtomicInteger();
        UUID job = enqueue(CHORE, null, attempt -> {
            int number = tries.incrementAndGet();
            if (number == 1) {
                release.await();
            }
            attempt.completeWith(() -> commits.add(number));
            returned.incrementAndGet();
        });
        eventually(() -> tries.get() == 1);

        eventually(() -> {
            STEWARD.skip(Duration.ofSeconds(11));
            return tries.get() > 1;
        });
        await(job, "done");
        release.countDown();

        eventually(() -> returned.get() == tries.get());
        assertThat(commits).hasSize(1).doesNotContain(1);
    }

    private UUID enqueue(JobKind<Chore> kind, String key, Deed deed) {
        var chore = new Chore(UUID.randomUUID().toString());
        DEEDS.put(chore.name(), deed);
        return db.in(workspace, () -> jobs.enqueue(kind, chore, key));
    }

    private Job read(UUID job) {
        return db.in(workspace, () -> jobs.get(job));
    }

    private JsonNode await(UUID job, String status) {
        return api.awaitStatus("/background-jobs/" + job, status);
    }
}
