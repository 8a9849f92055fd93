package steward.features.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;
import steward.dispatch.Json;
import steward.dispatch.db.Database;
import steward.dispatch.db.Listing;
import steward.dispatch.db.Page;
import steward.dispatch.http.OutboundHttp;
import steward.dispatch.people.Directory;
import steward.dispatch.settings.KeepsSecrets;
import steward.dispatch.settings.Vault;
import steward.dispatch.work.Nudges;
import steward.domain.Refusal;

/** The workspace's MCP servers, as stored. */
@Component
final class McpServers implements KeepsSecrets {
    /** The subject of the nudge which says that some server has changed. */
    static final UUID CHANGED = UUID.nameUUIDFromBytes("mcp_servers".getBytes(UTF_8));

    private final Database db;
    private final Directory directory;
    private final Vault vault;
    private final OutboundHttp http;
    private final Nudges nudges;

    McpServers(Database db, Directory directory, Vault vault, OutboundHttp http, Nudges nudges) {
        this.db = db;
        this.directory = directory;
        this.vault = vault;
        this.http = http;
        this.nudges = nudges;
    }

    List<McpServer> all() {
        return db.list(McpServer.class, "select * from mcp_servers");
    }

    /** Also keeps other changes to the workspace's servers waiting, so that no name is given twice. */
    List<McpServer> lockAll() {
        db.lock("MCP servers of " + db.workspace());
        return all();
    }

    Page<McpServer> page(Listing.Paged paged) {
        return new Listing("select * from mcp_servers").page(db, McpServer.class, paged, McpServer::id);
    }

    McpServer get(UUID id) {
        return db.find(McpServer.class, "select * from mcp_servers where id = ?", id)
                .orElseThrow(() -> Refusal.notFound("MCP server", id));
    }

    List<UUID> revisions() {
        return db.list(UUID.class, "select revision from mcp_servers");
    }

    Optional<McpServer> at(UUID revision) {
        return db.find(McpServer.class, "select * from mcp_servers where revision = ?", revision);
    }

    void save(McpServer server) {
        db.update(
                """
                insert into mcp_servers (id, revision, name, address, header_names, sealed, trust_hints, offer, refreshed_at)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?)
                on conflict (workspace_id, id) do update
                set revision = excluded.revision, offer = excluded.offer, refreshed_at = excluded.refreshed_at""",
                server.id(),
                server.revision(),
                server.name(),
                server.address(),
                server.headerNames(),
                server.sealed(),
                server.trustHints(),
                server.offer(),
                server.refreshedAt());
        nudges.send(CHANGED);
    }

    void delete(UUID id) {
        db.update("delete from mcp_servers where id = ?", id);
        nudges.send(CHANGED);
    }

    String seal(UUID id, Access access) {
        return vault.seal(Json.write(access), context(id));
    }

    McpClient connect(McpServer server) {
        return connect(Json.read(vault.open(server.sealed(), context(server.id())), Access.class));
    }

    McpClient connect(Access access) {
        return new McpClient(new Endpoint(http.client(directory.workspace().operator()), access));
    }

    @Override
    public SealedColumn sealedColumn() {
        return new SealedColumn("mcp_servers", "sealed", "'mcp_servers/' || id");
    }

    private static String context(UUID id) {
        return "mcp_servers/" + id;
    }
}
