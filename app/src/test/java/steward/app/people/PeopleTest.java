package steward.app.people;

import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.id;
import static steward.app.Staff.callsThenEchoes;
import static steward.app.Staff.sendEmail;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import steward.app.Api;
import steward.app.TestSteward;
import steward.app.cli.Shell;
import steward.testkit.models.Answer;
import tools.jackson.databind.JsonNode;

class PeopleTest {
    private final TestSteward steward = TestSteward.shared();
    private final Api owner = steward.newWorkspace();

    @Test
    void aPersonsOwnPreferencesReachOnlyTheirPrompts() {
        var member = Colleague.add(owner, "member");
        String agent = steward.staff.hire(owner, asked -> Answer.say(asked.system()));

        member.api()
                .send("PATCH", "/me", Map.of("preferences", "Write in Welsh."))
                .ok();

        assertThat(member.api().run(agent, "Hi").path("output").asString()).contains("Write in Welsh.");
        assertThat(owner.run(agent, "Hi").path("output").asString()).doesNotContain("Welsh");
        assertThat(member.api()
                        .send("PATCH", "/me", Map.of("preferences", "", "role", "owner"))
                        .refused(422))
                .contains("role");
    }

    @Test
    void aChangeKeepsWhatItLeavesOut() {
        String person = "/people/"
                + id(owner.post("/people", Map.of("name", "Clerk", "team", "Sales", "preferences", "Be brief.")));

        JsonNode changed = owner.send("PATCH", person, Map.of("team", "")).ok();

        assertThat(changed.path("team").isNull()).isTrue();
        assertThat(changed.path("role").asString()).isEqualTo("member");
        assertThat(changed.path("preferences").asString()).isEqualTo("Be brief.");
    }

    @Test
    void onlyAMemberWithTheApproverRoleDecides() {
        String agent = steward.staff.hire(owner, callsThenEchoes(sendEmail("a@example.com")), "send_email");
        owner.send("PUT", "/connections/mail", Map.of("settings", steward.mailbox.settings()))
                .ok();
        JsonNode card = owner.awaitCard(owner.start(agent, "Write"));

        Colleague.add(owner, "member", "sdr").api().decide(card, "reject").refused(403);
        Colleague.add(owner, "member", agent.toUpperCase(Locale.ROOT))
                .api()
                .decide(card, "reject")
                .ok();
        assertThat(owner.send("POST", "/people", Map.of("name", "Clerk", "approver_roles", List.of("send_emial")))
                        .refused(422))
                .contains("send_emial");
        assertThat(owner.items("/people")).hasSize(3);
    }

    @Test
    void theLastOwnerStays() {
        String self = "/people/" + id(owner.get("/me"));

        assertThat(owner.send("DELETE", self, null).refused(409)).contains("last owner");
        assertThat(owner.send("PATCH", self, Map.of("role", "member")).refused(409))
                .contains("last owner");
    }

    @Test
    void twoOwnersWhoLeaveAtOnceLeaveOneBehind() {
        var statuses = Stream.of(owner, Colleague.add(owner, "owner").api())
                .map(api -> CompletableFuture.supplyAsync(
                        () -> api.send("DELETE", "/people/" + id(api.get("/me")), null)
                                .status(),
                        Thread::startVirtualThread))
                .toList();

        assertThat(statuses).extracting(CompletableFuture::join).containsExactlyInAnyOrder(200, 409);
    }

    @Test
    void demotionAndRemovalTakeEffectAtTheNextRequest() {
        var second = Colleague.add(owner, "owner");
        second.api().get("/audit");

        owner.send("PATCH", "/people/" + second.id(), Map.of("role", "member")).ok();
        second.api().send("GET", "/audit", null).refused(403);

        owner.send("DELETE", "/people/" + second.id(), null).ok();
        second.api().send("GET", "/me", null).refused(401);
    }

    @Test
    void aTokenIsShownOnceAndStopsWhenRevoked() {
        JsonNode issued = owner.post("/tokens", Map.of("name", "laptop"));
        String token = issued.path("token").asString();
        owner.as(token).get("/me");

        assertThat(owner.get("/tokens").toString())
                .doesNotContain(token)
                .contains("…" + token.substring(token.length() - 4));

        owner.send("DELETE", "/tokens/" + id(issued), null).ok();
        owner.as(token).send("GET", "/me", null).refused(401);
    }

    @Test
    void aMemberManagesOnlyTheirOwnTokens() {
        String ownersToken = id(owner.items("/tokens").getFirst());
        var member = Colleague.add(owner, "member");

        member.api().post("/tokens", Map.of("name", "phone"));

        assertThat(member.api().items("/tokens"))
                .extracting(token -> token.path("person_id").asString())
                .containsExactly(member.id(), member.id());
        member.api()
                .send("POST", "/tokens", Map.of("name", "x", "person_id", id(owner.get("/me"))))
                .refused(403);
        member.api().send("DELETE", "/tokens/" + ownersToken, null).refused(404);
    }

    @Test
    void aLostTokenIsReplacedFromTheCommandLine(@TempDir Path home) {
        var shell = new Shell(home);
        steward.settings.asMap().forEach(shell::export);
        shell.export("STEWARD_TOKEN", "no-longer-known");
        String workspace = id(owner.get("/workspace"));

        String said = shell.typing("", "token", "--workspace", workspace).succeeded();

        assertThat(id(owner.as(said.lines().toList().get(1).strip()).get("/workspace")))
                .isEqualTo(workspace);
        owner.send("GET", "/me", null).refused(401);
        assertThat(shell.typing("", "token", "--workspace", UUID.randomUUID().toString())
                        .err())
                .contains("no such workspace");
    }

    @Test
    void theOperatorsNewTokenIsKeptInTheDataFolderAndTheOldStaysDeadAfterARestart(@TempDir Path home)
            throws IOException {
        try (var own = TestSteward.start(Map.of())) {
            var shell = new Shell(home);
            own.settings.with(Map.of("STEWARD_TOKEN", "")).asMap().forEach(shell::export);

            String said = shell.typing("", "token").succeeded();
            own.restart(Map.of());

            String kept = Files.readString(home.resolve("secrets/token")).strip();
            assertThat(said).contains(kept);
            own.api.as(kept).get("/workspaces");
            own.api.send("GET", "/me", null).refused(401);
        }
    }
}
