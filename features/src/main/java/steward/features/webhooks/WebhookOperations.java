package steward.features.webhooks;

import static java.util.Objects.requireNonNullElse;

import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.net.URI;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Caller;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.dispatch.db.Database;
import steward.dispatch.db.Listing;
import steward.dispatch.db.Page;
import steward.dispatch.http.OutboundHttp;
import steward.dispatch.settings.Vault;
import steward.domain.Describe;
import steward.domain.Effect;
import steward.domain.Refusal;
import steward.domain.Role;
import steward.features.events.Event;

@Operations
final class WebhookOperations {
    private static final String GITHUB_API = "https://api.github.com";

    enum Sender {
        GITHUB,
        GENERIC
    }

    record Inbound(
            Sender kind,
            @NotBlank @Size(max = 100) String name,

            @Describe("Made for you if left out.") @Size(min = 16, max = 500) @Nullable
            String secret,

            @Describe("GitHub only: a token that may comment.") @Pattern(regexp = "^[!-~]{1,500}$") @Nullable
            String token,

            @Describe("GitHub only: the API of an Enterprise server.") @Size(max = 2000) @Nullable
            String apiUrl,

            @Describe("Generic only: where replies are posted.") @Size(max = 2000) @Nullable
            String replyUrl) {}

    record Outbound(
            @NotBlank @Size(max = 100) String name,
            @Size(max = 2000) String url,

            @Describe("Names such as issue.created, or patterns such as issue.*.") @Size(min = 1, max = 50)
            List<String> events,

            @Describe("Also send what agents emit under these names, with no approval.") @Nullable
            Boolean includeAgentEvents,

            @Describe("Made for you if left out.") @Size(max = 500) @Nullable
            String secret) {}

    /** @param secret shown only this once */
    record Created(
            UUID id,
            Webhook.Kind kind,
            String name,
            @Nullable String path,
            String secret) {}

    record One(UUID id) {}

    private final Database db;
    private final Webhooks webhooks;

    WebhookOperations(Database db, Webhooks webhooks) {
        this.db = db;
        this.webhooks = webhooks;
    }

    @Operation(
            name = "create_webhook",
            effect = Effect.OWNER,
            role = Role.OWNER,
            route = "POST /webhooks",
            description = "Open an address at which GitHub or another sender posts signed events.")
    Created inbound(Inbound wanted) {
        boolean github = wanted.kind() == Sender.GITHUB;
        if (github ? wanted.replyUrl() != null : wanted.token() != null || wanted.apiUrl() != null) {
            throw Refusal.invalid("kind", "token and api_url belong to 'github', and reply_url to 'generic'.");
        }
        Webhook.Secrets secrets = github
                ? new Webhook.Secrets(
                        requireNonNullElse(wanted.secret(), Vault.randomSecret()),
                        wanted.token() == null
                                ? null
                                : address("api_url", requireNonNullElse(wanted.apiUrl(), GITHUB_API)),
                        wanted.token())
                : new Webhook.Secrets(
                        standardSecret(wanted.secret()),
                        wanted.replyUrl() == null ? null : address("reply_url", wanted.replyUrl()),
                        null);
        return created(
                webhooks.add(
                        github ? Webhook.Kind.GITHUB : Webhook.Kind.GENERIC, wanted.name(), secrets, List.of(), false),
                secrets);
    }

    @Operation(
            name = "create_outbound_webhook",
            effect = Effect.OWNER,
            role = Role.OWNER,
            route = "POST /webhooks/outbound",
            description = "Have events posted, signed, to an address such as an n8n workflow's.")
    Created outbound(Outbound wanted) {
        if (!wanted.events().stream().allMatch(pattern -> pattern.matches(Event.PATTERN))) {
            throw Refusal.invalid(
                    "events",
                    "each must be a name in lower case, such as issue.created, or a pattern such as issue.* or *.");
        }
        var secrets = new Webhook.Secrets(standardSecret(wanted.secret()), address("url", wanted.url()), null);
        return created(
                webhooks.add(
                        Webhook.Kind.OUTBOUND,
                        wanted.name(),
                        secrets,
                        wanted.events(),
                        Boolean.TRUE.equals(wanted.includeAgentEvents())),
                secrets);
    }

    @Operation(
            name = "list_webhooks",
            effect = Effect.READ,
            role = Role.OWNER,
            route = "GET /webhooks",
            description = "List inbound and outbound webhooks, without their secrets.")
    Page<Webhook> list(Listing.All all, Caller.Person owner) {
        return new Listing("select * from webhooks").page(db, Webhook.class, all, Webhook::id);
    }

    @Operation(
            name = "delete_webhook",
            effect = Effect.OWNER,
            role = Role.OWNER,
            route = "DELETE /webhooks/{id}",
            description = "Close a webhook, and erase its secrets. Its events stay.")
    Webhook delete(One one) {
        Webhook webhook = webhooks.get(one.id());
        db.update("delete from webhooks where id = ?", one.id());
        return webhook;
    }

    private static Created created(Webhook webhook, Webhook.Secrets secrets) {
        return new Created(webhook.id(), webhook.kind(), webhook.name(), webhook.path(), secrets.secret());
    }

    private static String standardSecret(@Nullable String given) {
        if (given != null
                && !given.matches(
                        Signatures.SECRET_PREFIX + "([A-Za-z0-9+/]{4}){8,}([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?")) {
            throw Refusal.invalid(
                    "secret",
                    "must be whsec_ and then at least 24 random bytes in base64. Leave it out to have one made.");
        }
        return requireNonNullElse(given, Signatures.newSecret());
    }

    private static URI address(String field, String text) {
        return OutboundHttp.address(text)
                .orElseThrow(() ->
                        Refusal.invalid(field, "must look like https://host/path, with no user name or password."));
    }
}
