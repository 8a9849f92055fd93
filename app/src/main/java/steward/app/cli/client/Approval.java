package steward.app.cli.client;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import steward.domain.approval.Preview;
import tools.jackson.databind.JsonNode;

/** What the command line reads of an approval. */
public record Approval(String id, String status, @Nullable String agent, Preview preview, Instant expiresAt) {

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Decision(String decision, @Nullable String note) {}

    public static JsonNode decide(Api api, String id, String decision, @Nullable String note) {
        return api.post(Api.path("/approvals/%s/decision", id), new Decision(decision, note));
    }

    /** The whole action, never shortened: this is what the owner decides on. */
    public void showOn(Terminal terminal) {
        terminal.say(
                Terminal.oneLine(preview.title()) + " (" + status + (agent == null ? "" : ", asked by " + agent) + ")");
        preview.fields().forEach(field -> terminal.quote(field.label(), field.value()));
    }

    public String howToDecide() {
        return "Decide by " + Terminal.local(expiresAt) + ": `steward approve " + id + "` or `steward reject " + id
                + "`";
    }
}
