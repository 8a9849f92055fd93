package steward.app.channels;

import static steward.app.Api.eventually;
import static steward.app.Api.id;
import static steward.app.Staff.callsThenEchoes;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import steward.app.Api;
import steward.app.TestSteward;
import steward.dispatch.Caller;
import steward.dispatch.Dispatcher;
import steward.dispatch.Ids;
import steward.dispatch.Json;
import steward.dispatch.db.Database;
import steward.dispatch.notices.Notices;
import steward.dispatch.work.Outbox;
import steward.domain.PersonId;
import steward.domain.Role;
import steward.domain.WorkspaceId;
import steward.testkit.models.Answer;
import steward.testkit.telegram.Phone;
import steward.testkit.telegram.TelegramStandIn;
import tools.jackson.databind.JsonNode;

/** A business whose owner has just paired a phone. Closing it clears the shared server for the next test. */
final class Shop implements AutoCloseable {
    private static final TelegramStandIn BOT = new TelegramStandIn();
    private static final TestSteward SERVER = TestSteward.start(BOT.settings());

    final TelegramStandIn telegram = BOT;
    final TestSteward steward = SERVER;
    final Api api = SERVER.api;
    final Phone owner = telegram.phone("Owner").pair(pairingCode(api));

    private final List<String> work = new ArrayList<>();

    static String pairingCode(Api person) {
        return person.post("/telegram/pairing", null).path("code").asString();
    }

    /** Starts a run that makes these calls and then answers with what it was last told. */
    String run(Answer... calls) {
        return runOf(steward.hire(callsThenEchoes(calls), "send_email", "ask_user"));
    }

    String runOf(String agent) {
        return runOf(agent, "Go");
    }

    String runOf(String agent, String task) {
        String run = api.start(agent, task);
        work.add("/runs/" + run);
        return run;
    }

    String mission(Map<String, Object> body) {
        String mission = id(api.post("/missions", body));
        work.add("/missions/" + mission);
        return mission;
    }

    String outputOf(String run) {
        return api.awaitEnd(run).path("output").asString();
    }

    int mailsTo(String recipient) {
        return steward.mailbox.acceptedFor(recipient).size();
    }

    /** The paired phone of a new member. */
    Phone member(String name, String... approverRoles) {
        var id = new PersonId(Ids.next());
        sql(
                "insert into people (id, name, role, approver_roles, created_at) values (?, ?, 'member', ?, now())",
                id,
                name,
                List.of(approverRoles));
        JsonNode invitation = steward.bean(Dispatcher.class)
                .call("pair_telegram", Json.object(), new Caller.Person(workspace(), id, Role.MEMBER, "api"), null);
        return telegram.phone(name).pair(invitation.path("code").asString());
    }

    void notice(String title, String text) {
        steward.bean(Database.class)
                .runIn(workspace(), () -> steward.bean(Notices.class).post(title, title, text, null, null));
    }

    /** Stands in for the passing of time: moves stored dates, then wakes the cards as their timers would. */
    void age(String update) {
        sql(update);
        steward.bean(Database.class)
                .runIn(workspace(), () -> steward.bean(Outbox.class).wakeAll("select id from approvals"));
    }

    void sql(String statement, Object... values) {
        Database db = steward.bean(Database.class);
        db.runIn(workspace(), () -> db.update(statement, values));
    }

    void awaitRows(String table, int count) {
        Database db = steward.bean(Database.class);
        eventually(
                () -> db.in(workspace(), () -> db.one(Integer.class, "select count(*) from " + table)),
                found -> found == count);
    }

    /** Waits until everything that this phone sent earlier has been dealt with. */
    static void catchUp(Phone phone) {
        int answers = phone.messages("/approvals shows").size();
        phone.say("/help");
        eventually(() -> phone.messages("/approvals shows").size() > answers);
    }

    private WorkspaceId workspace() {
        return new WorkspaceId(UUID.fromString(id(api.get("/workspace"))));
    }

    @Override
    public void close() {
        work.forEach(path -> api.send("POST", path + "/cancel", null));
        api.post("/workspace/resume", null);
        sql("delete from pairings");
        api.send("PATCH", "/workspace", Map.of("quiet_hours", Map.of("from", "00:00", "until", "00:00")))
                .ok();
        awaitRows("open_work", 0);
    }
}
