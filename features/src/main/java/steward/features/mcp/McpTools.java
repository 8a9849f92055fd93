package steward.features.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Comparators;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.stereotype.Component;
import steward.dispatch.catalog.Action;
import steward.dispatch.catalog.Capability;
import steward.dispatch.catalog.InputSchema;
import steward.dispatch.catalog.OutsideTools;
import steward.dispatch.db.Database;
import steward.dispatch.settings.Settings;
import steward.dispatch.work.Nudges;
import steward.domain.Refusal;
import steward.domain.WorkspaceId;
import tools.jackson.databind.node.ObjectNode;

/**
 * Puts the servers' tools in the catalog. Each process keeps them ready to call, and looks for changes when it is
 * nudged, when it is asked for a name that it lacks, and otherwise every few seconds of use.
 */
@Component
final class McpTools implements OutsideTools {
    static final String TIMEOUT_SETTING = "STEWARD_MCP_TIMEOUT_SECONDS";
    private static final Duration RECHECK = Duration.ofSeconds(2);

    /** @param changes how many nudges had come before it was read, so that one which arrives meanwhile still counts */
    private record Shelf(long changes, Map<String, Capability> tools) {}

    private final Database db;
    private final McpServers servers;
    private final Duration timeout;
    private final AtomicLong changes = new AtomicLong();
    private final Cache<WorkspaceId, Shelf> shelves =
            Caffeine.newBuilder().expireAfterWrite(RECHECK).build();
    private final Cache<UUID, Map<String, Capability>> byRevision =
            Caffeine.newBuilder().expireAfterAccess(Duration.ofHours(1)).build();
    private final Cache<UUID, McpClient> clients = Caffeine.newBuilder()
            .expireAfterAccess(Duration.ofHours(1))
            .<UUID, McpClient>evictionListener(
                    (_, client, _) -> requireNonNull(client).close())
            .build();

    McpTools(Database db, McpServers servers, Nudges nudges, Settings settings) {
        this.db = db;
        this.servers = servers;
        this.timeout = Duration.ofSeconds(settings.integer(TIMEOUT_SETTING, 60, 1, 3600));
        var _ = nudges.listen(McpServers.CHANGED, changes::incrementAndGet);
    }

    @Override
    public List<Capability> all() {
        return List.copyOf(restock().tools().values());
    }

    @Override
    public Optional<Capability> find(String name) {
        Shelf shelf = shelves.getIfPresent(db.workspace());
        boolean good = shelf != null
                && shelf.changes() == changes.get()
                && shelf.tools().containsKey(name);
        return Optional.ofNullable(
                (good ? requireNonNull(shelf) : restock()).tools().get(name));
    }

    /** A wait that must also fit another limit. */
    Deadline deadline(Duration limit) {
        return Deadline.after(Comparators.min(timeout, limit));
    }

    private Shelf restock() {
        long before = changes.get();
        var tools = new TreeMap<String, Capability>();
        for (UUID revision : servers.revisions()) {
            Map<String, Capability> ready = byRevision.getIfPresent(revision);
            if (ready == null) {
                ready = servers.at(revision).map(this::capabilities).orElse(Map.of());
                byRevision.put(revision, ready);
            }
            tools.putAll(ready);
        }
        var shelf = new Shelf(before, tools);
        shelves.put(db.workspace(), shelf);
        return shelf;
    }

    private Map<String, Capability> capabilities(McpServer server) {
        var capabilities = new HashMap<String, Capability>();
        server.offer()
                .tools()
                .forEach((name, tool) -> capabilities.put(
                        name,
                        Capability.outside(
                                name,
                                tool.description(),
                                server.runsUnasked(tool),
                                new InputSchema(() -> requireNonNull(tool.schema()), Outline::of),
                                (input, _) -> server.runsUnasked(tool)
                                        ? read(server, tool, input)
                                        : resolve(server.id(), name, input))));
        return capabilities;
    }

    private ToolOutput read(McpServer server, RemoteTool tool, ObjectNode input) {
        try {
            return client(server).call(tool.name(), input, Deadline.after(timeout));
        } catch (McpFailure failure) {
            String message = failure.about(server.name());
            throw failure.kind() == McpFailure.Kind.FAILED
                    ? new Refusal(Refusal.Kind.INVALID, null, message)
                    : Refusal.unavailable(message);
        }
    }

    /** Goes by the row and not by this process's copy, as it is also the last check before an approved action. */
    private Action<ToolOutput> resolve(UUID serverId, String name, ObjectNode input) {
        McpServer server = servers.get(serverId);
        RemoteTool tool = server.offer().tools().get(name);
        if (tool == null) {
            throw Refusal.notFound("tool", name);
        }
        return new ToolAction(server, tool.name(), input).on(client(server), this::deadline);
    }

    private McpClient client(McpServer server) {
        McpClient client = clients.getIfPresent(server.id());
        if (client != null) {
            return client;
        }
        // Made outside the cache's lock, since it queries the database.
        McpClient made = servers.connect(server);
        return requireNonNullElse(clients.asMap().putIfAbsent(server.id(), made), made);
    }
}
