package steward.app.events;

import static steward.app.Api.id;

import java.net.URI;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import steward.app.Api;
import steward.app.TestSteward;
import steward.dispatch.Json;
import steward.domain.WorkspaceId;
import steward.testkit.models.Answer;
import steward.testkit.models.Conversation;
import steward.testkit.webhooks.SignedPost;
import tools.jackson.databind.JsonNode;

/** A workspace on the one time-skipping server that the tests of jobs, events and the heartbeat share. */
final class Office {
    static final TestSteward STEWARD = TestSteward.skippingTime(JobsTest.Chores.class, HeartbeatTest.Inbox.class);

    final Api api;
    final WorkspaceId id;

    Office() {
        this(STEWARD.newWorkspace());
    }

    /** Only the operator's workspace may send to loopback. */
    Office(Api api) {
        this.api = api;
        id = new WorkspaceId(UUID.fromString(id(api.get("/workspace"))));
    }

    String hire(Function<Conversation, Answer> script, String... tools) {
        return STEWARD.staff.hire(api, script, tools);
    }

    /** Returns the path of the trigger's firings. */
    String bind(String trigger, Map<String, Object> fields) {
        var body = new HashMap<>(fields);
        body.put("trigger", trigger);
        body.putIfAbsent("instruction", "Deal with it.");
        return "/triggers/" + id(api.post("/triggers", body)) + "/firings?limit=500";
    }

    /** The run of the trigger's only firing. */
    JsonNode awaitRun(String firings) {
        JsonNode firing = Api.eventually(
                        () -> api.items(firings),
                        items -> items.size() == 1 && items.getFirst().hasNonNull("run_id"))
                .getFirst();
        return api.get("/runs/" + firing.path("run_id").asString());
    }

    void emit(String name, Map<String, Object> data) {
        api.post("/events", Map.of("name", name, "data", data));
    }

    Api.Reply deliver(JsonNode webhook, SignedPost post) {
        HttpResponse<String> response = post.sendTo(URI.create(
                "http://127.0.0.1:" + api.port() + webhook.path("path").asString()));
        return new Api.Reply(response.statusCode(), Json.MAPPER.readTree(response.body()));
    }

    List<String> notices(String title) {
        return api.items("/notices").stream()
                .filter(notice -> notice.path("title").asString().contains(title))
                .map(notice -> notice.path("text").asString())
                .toList();
    }

    /** Skips ahead in steps until the condition holds, as a timer may not have been set yet. */
    static void skipUntil(Duration step, Callable<Boolean> condition) {
        var polls = new AtomicInteger();
        Api.eventually(() -> {
            if (polls.getAndIncrement() % 10 == 5) {
                STEWARD.skip(step);
            }
            return condition.call();
        });
    }

    static Instant now() {
        return STEWARD.bean(Clock.class).instant();
    }
}
